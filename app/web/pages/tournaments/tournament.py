"""A tournament's page, its live part, its standings as CSV, and what a player can do there."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.domain.tournaments.standings import TIE_BREAKS
from app.services.tournaments import entries, viewing
from app.web.csv_text import BYTE_ORDER_MARK, as_text, csv_lines
from app.web.deferred_route import DeferredRoute
from app.web.downloads import attachment
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.rendering.tournament import TournamentPresenter
from app.web.request_context import AdmittedRequest, RequestContext, absolute_url

router = APIRouter(prefix="/tournaments/{tournament_id}", route_class=DeferredRoute)

# 0 for the round that is being played.
RoundQuery = Annotated[int, Query(alias="round")]


@router.get("")
async def show_tournament(
    request_ctx: AdmittedRequest, tournament_id: str, round_number: RoundQuery = 0, log: str = ""
) -> Response:
    return await tournament_page(request_ctx, tournament_id, round_number, log == "all")


@router.get("/live")
async def refresh(
    request_ctx: AdmittedRequest, tournament_id: str, round_number: RoundQuery = 0, log: str = "", seen: str = ""
) -> Response:
    """`seen` is the checksum of what the page shows."""
    live, checksum = (await _presenter(request_ctx, tournament_id, round_number, log == "all")).live()
    return Response(status_code=204) if checksum == seen else HTMLResponse(live)


@router.get("/standings.csv")
async def download_standings(request_ctx: AdmittedRequest, tournament_id: str) -> Response:
    view = await viewing.get(request_ctx.app, tournament_id)
    header = ("division", "rank", "name", "status", "points", "games", "byes", *TIE_BREAKS[view.tournament.format])
    rows = [
        (
            *(row.player.division, row.rank, as_text(row.player.user.name), row.player.status),
            *(f"{number:g}" for number in (row.points, row.games, row.byes, *row.tie_breaks.values())),
        )
        for row in view.standings
    ]
    return Response(
        BYTE_ORDER_MARK + csv_lines([header, *rows]),
        media_type="text/csv",
        headers=attachment(f"standings-{view.tournament.id}.csv"),
    )


@router.post("/join")
async def join(request_ctx: AdmittedRequest, tournament_id: str, name: FormText = "") -> Response:
    async def act() -> None:
        async with request_ctx.user_or_new_guest(name) as user:
            await entries.join(request_ctx.app, user, tournament_id)

    return await act_in_tournament(request_ctx, tournament_id, act)


@router.post("/standby")
async def stand_by(request_ctx: AdmittedRequest, tournament_id: str, name: FormText = "") -> Response:
    async def act() -> None:
        async with request_ctx.user_or_new_guest(name) as user:
            await entries.stand_by(request_ctx.app, user, tournament_id)

    return await act_in_tournament(request_ctx, tournament_id, act)


@router.post("/withdraw")
async def withdraw(request_ctx: AdmittedRequest, tournament_id: str) -> Response:
    return await act_in_tournament(
        request_ctx, tournament_id, lambda: entries.withdraw(request_ctx.app, request_ctx.player, tournament_id)
    )


async def act_in_tournament(
    request_ctx: RequestContext, tournament_id: str, act: Callable[[], Awaitable[str | None]]
) -> Response:
    """Runs `act`, and redirects to the tournament whose id it returns, or else to this one."""
    try:
        return request_ctx.redirect(f"/tournaments/{await act() or tournament_id}")
    except Refusal as refusal:
        return await tournament_page(request_ctx, tournament_id, refusal=refusal)


async def tournament_page(
    request_ctx: RequestContext,
    tournament_id: str,
    round_number: int = 0,
    whole_log: bool = False,
    refusal: Refusal | None = None,
) -> Response:
    shown = await _presenter(request_ctx, tournament_id, round_number, whole_log)
    return page_with_error(
        request_ctx,
        refusal,
        "tournaments/tournament.html",
        game_id=shown.tournament.game,
        shown=shown,
        live=shown.live()[0],
        link=absolute_url(request_ctx.connection, shown.path),
    )


async def _presenter(
    request_ctx: RequestContext, tournament_id: str, round_number: int, whole_log: bool
) -> TournamentPresenter:
    view = await viewing.get(request_ctx.app, tournament_id, whole_log)
    return TournamentPresenter(
        request_ctx.renderer, view, request_ctx.user, request_ctx.app.now(), round_number, whole_log
    )
