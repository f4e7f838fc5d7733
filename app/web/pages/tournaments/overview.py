"""The lists of tournaments, the form for a new one, and a league's past winners."""

from typing import Annotated, ClassVar

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.domain.catalogue import DEFAULT_GAME
from app.domain.clock import DAY
from app.domain.errors import Refusal
from app.domain.tournaments.tournament import MAX_DIVISIONS, MAX_ROUNDS, Format, TournamentStatus
from app.services.tournaments import organising, viewing
from app.services.tournaments.organising import TournamentChoices
from app.services.tournaments.viewing import TournamentFilter
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.games.registry import PRESENTERS, TITLES
from app.web.pages.rooms.room_form import RoomForm
from app.web.request_context import AdmittedRequest, RequestContext

router = APIRouter(prefix="/tournaments", route_class=DeferredRoute)

_MINE = "mine"


class TournamentForm(RoomForm):
    for_tournament: ClassVar[bool] = True

    format: Format = Format.LEAGUE
    rounds: int = 4
    divisions: int = 1
    promoted: int = 1

    async def tournament_choices(self, request_ctx: RequestContext) -> TournamentChoices:
        # The fields for divisions are hidden, but still sent, while Swiss is chosen.
        divisions = self.divisions if self.format is Format.LEAGUE else 1
        return TournamentChoices(await self.choices(request_ctx), self.format, self.rounds, divisions, self.promoted)


@router.get("")
async def show_tournaments(request_ctx: AdmittedRequest, only: str = "", cursor: str = "") -> Response:
    """Without `only`, it shows the start of each list."""
    filters = {_MINE: TournamentFilter(user_id=request_ctx.user.id)} if request_ctx.user else {}
    for status in (TournamentStatus.OPEN, TournamentStatus.PLAYING, TournamentStatus.FINISHED):
        filters[status] = TournamentFilter(public_only=True, status=status)
    if only in filters:
        lists = {only: await viewing.page(request_ctx.app, filters[only], cursor)}
    else:
        lists = {name: await viewing.page(request_ctx.app, each, size=6) for name, each in filters.items()}
    return request_ctx.page("tournaments/list.html", lists=lists, whole=only in filters, titles=TITLES)


@router.get("/new")
async def show_form(request_ctx: AdmittedRequest, game: str = DEFAULT_GAME) -> Response:
    return await _form_page(
        request_ctx, TournamentForm(game=game if game in PRESENTERS else DEFAULT_GAME, turn_seconds=DAY)
    )


@router.post("/new")
async def create(request_ctx: AdmittedRequest, form: Annotated[TournamentForm, Form()]) -> Response:
    try:
        organiser = organising.require_account(request_ctx.user)
        tournament_id = await organising.create(request_ctx.app, organiser, await form.tournament_choices(request_ctx))
    except Refusal as refusal:
        return await _form_page(request_ctx, form, refusal)
    return request_ctx.redirect(f"/tournaments/{tournament_id}")


@router.get("/{tournament_id}/seasons")
async def show_seasons(request_ctx: AdmittedRequest, tournament_id: str, cursor: str = "") -> Response:
    tournament = await viewing.header(request_ctx.app, tournament_id)
    page = await viewing.page(request_ctx.app, TournamentFilter(series_id=tournament.series_id), cursor)
    return request_ctx.page(
        "tournaments/seasons.html", game_id=tournament.game, tournament=tournament, page=page, titles=TITLES
    )


async def _form_page(request_ctx: RequestContext, form: TournamentForm, refusal: Refusal | None = None) -> Response:
    return page_with_error(
        request_ctx,
        refusal,
        "tournaments/new.html",
        game_id=form.game,
        titles=TITLES,
        most_rounds=MAX_ROUNDS,
        most_divisions=MAX_DIVISIONS,
        longest_name=organising.MAX_NAME_LENGTH,
        **await form.context(request_ctx),
    )
