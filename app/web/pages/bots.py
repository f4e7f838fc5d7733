"""Playing with bots: a game in one click, a bot in a free seat, and a hint."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, Response

from app.domain.catalogue import DEFAULT_GAME
from app.services.bots import hints, seating
from app.web.deferred_route import DeferredRoute
from app.web.games.presenter import MOVE_SEPARATOR
from app.web.pages.rooms.room import act_in_room
from app.web.rendering.advice import advice_for
from app.web.request_context import AdmittedRequest

GUIDED_LEVEL = "easy"

router = APIRouter(route_class=DeferredRoute)


@router.post("/solo")
async def play_a_bot(
    request_ctx: AdmittedRequest,
    level: Annotated[str | None, Form()] = None,
    game: Annotated[str, Form()] = DEFAULT_GAME,
) -> Response:
    """Starts a game against bots. Without a level, it starts the guided first game."""
    async with request_ctx.user_or_new_guest(request_ctx.renderer.gettext("Guest")) as user:
        view = await seating.start_against(request_ctx.app, user, game, level or GUIDED_LEVEL)
    return request_ctx.redirect(f"/rooms/{view.room.id}" + ("" if level else "#guide"))


@router.post("/rooms/{room_id}/bots")
async def add_bot(request_ctx: AdmittedRequest, room_id: str, level: Annotated[str, Form()]) -> Response:
    return await act_in_room(
        request_ctx, room_id, lambda: seating.add(request_ctx.app, request_ctx.player, room_id, level)
    )


@router.post("/rooms/{room_id}/hint")
async def show_hint(request_ctx: AdmittedRequest, room_id: str) -> Response:
    view, moves = await hints.hint(request_ctx.app, request_ctx.player, room_id)
    advice = advice_for(request_ctx.renderer, view, moves)
    return HTMLResponse(
        request_ctx.renderer.macro("gameplay/hints.html", "hint", view.seq, advice, MOVE_SEPARATOR.join(moves))
    )
