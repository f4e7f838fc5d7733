"""The front page: the user's games or, for a stranger, an introduction; the forms for a new game; and the lobby."""

from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, WebSocket
from starlette.responses import Response

from app.domain.catalogue import DEFAULT_GAME
from app.domain.errors import Refusal
from app.domain.pace import Pace
from app.services.bots.seating import OFFERED_LEVELS
from app.services.rooms import room_setup
from app.services.rooms.lobby import LobbyFilter
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.games.registry import PRESENTERS, TITLES
from app.web.pages.rooms.pass_and_play_form import PassAndPlayForm
from app.web.pages.rooms.room_form import RoomForm
from app.web.pages.rooms.room_lists import front_region, front_rows, public_region, render_front_rows, serve_list_socket
from app.web.request_context import AdmittedRequest, RequestContext, admitted_context_of

_UNFILTERED = LobbyFilter()

router = APIRouter(route_class=DeferredRoute)


@router.get("/")
async def front_page(
    request_ctx: AdmittedRequest, game: str = DEFAULT_GAME, only: str = "", pace: str = "", edition: str | None = None
) -> Response:
    """`game` and `edition` are for a new room; `only` and `pace` filter the lobby."""
    form = RoomForm(
        name=request_ctx.user.name if request_ctx.user else "",
        game=game if game in PRESENTERS else DEFAULT_GAME,
        edition=edition,
    )
    return await render_front_page(request_ctx, form, _parse_filter(only, pace))


@router.post("/rooms")
async def create_room(request_ctx: AdmittedRequest, form: Annotated[RoomForm, Form()]) -> Response:
    try:
        async with request_ctx.user_with_name(form.name) as user:
            view = await room_setup.create(request_ctx.app, user, await form.choices(request_ctx))
    except Refusal as refusal:
        return await render_front_page(request_ctx, form, refusal=refusal)
    return request_ctx.redirect(f"/rooms/{view.room.id}")


@router.websocket("/lobby/socket")
async def follow_lobby(socket: WebSocket, only: str = "", pace: str = "") -> None:
    await serve_list_socket(socket, await admitted_context_of(socket), front_region, _parse_filter(only, pace))


def _parse_filter(game: str, pace: str) -> LobbyFilter:
    """An unknown value, as from an old bookmark, is ignored."""
    return LobbyFilter(game if game in PRESENTERS else None, next((each for each in Pace if each == pace), None))


async def render_front_page(
    request_ctx: RequestContext,
    form: RoomForm,
    lobby_filter: LobbyFilter = _UNFILTERED,
    refusal: Refusal | None = None,
    pass_and_play: PassAndPlayForm | None = None,
) -> Response:
    """A `refusal` is shown in the `pass_and_play` form if that was sent, and else in the form for a new room."""
    own_rows = await front_rows(request_ctx)
    renderer, public = request_ctx.renderer, await request_ctx.app.lobby.current(lobby_filter)
    chosen = {
        "game": None if form.game == DEFAULT_GAME else form.game,
        "only": lobby_filter.game,
        "pace": lobby_filter.pace,
    }

    def query(**changes: str | None) -> str:
        pairs = urlencode({name: value for name, value in (chosen | changes).items() if value})
        return pairs and f"?{pairs}"

    return page_with_error(
        request_ctx,
        refusal,
        "rooms/front_page.html",
        has_played=any(own_rows),
        pass_and_play=pass_and_play or PassAndPlayForm(),
        pass_and_play_refused=pass_and_play is not None,
        default_name=partial(PassAndPlayForm.default_name, renderer, request_ctx.user),
        all_titles=renderer.join_list(list(TITLES.values())),
        pictures={game: presenter.picture for game, presenter in PRESENTERS.items()},
        regions=render_front_rows(renderer, *own_rows) | public_region(request_ctx, public, lobby_filter),
        titles=TITLES,
        levels=OFFERED_LEVELS,
        summaries={game: presenter.summary(renderer) for game, presenter in PRESENTERS.items() if game != DEFAULT_GAME},
        front_game=DEFAULT_GAME,
        selection=lobby_filter,
        query=query,
        **await form.context(request_ctx),
    )
