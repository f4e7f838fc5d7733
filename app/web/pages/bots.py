"""Playing with bots: a game in one click, a bot in a free seat, and a hint."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, Response

from app.domain.catalogue import DEFAULT_GAME
from app.services.bots import hints, seating
from app.web.games.presenter import MOVE_SEPARATOR
from app.web.games.registry import PRESENTERS
from app.web.pages.rooms.room import act_in_room
from app.web.request_context import AdmittedRequest

GUIDED_LEVEL = "easy"

router = APIRouter()


@router.post("/solo")
async def play_a_bot(
    visitor: AdmittedRequest, level: Annotated[str | None, Form()] = None, game: Annotated[str, Form()] = DEFAULT_GAME
) -> Response:
    """Without a level, it is the guided first game."""
    async with visitor.known_or_named(visitor.voice.gettext("Guest")) as user:
        view = await seating.start_against(visitor.site, user, game, level or GUIDED_LEVEL)
    return visitor.redirect(f"/rooms/{view.room.id}" + ("" if level else "#guide"))


@router.post("/rooms/{room_id}/bots")
async def add_bot(visitor: AdmittedRequest, room_id: str, level: Annotated[str, Form()]) -> Response:
    return await act_in_room(visitor, room_id, lambda: seating.add(visitor.site, visitor.player, room_id, level))


@router.post("/rooms/{room_id}/hint")
async def show_hint(visitor: AdmittedRequest, room_id: str) -> Response:
    view, moves = await hints.hint(visitor.site, visitor.player, room_id)
    steps = PRESENTERS[view.room.setup.game].advice(visitor.voice, view.game_view(), moves)
    return HTMLResponse(visitor.voice.draw("gameplay/hints.html", "hint", view.seq, steps, MOVE_SEPARATOR.join(moves)))
