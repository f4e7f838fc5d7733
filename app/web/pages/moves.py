"""A room's socket, which takes moves and pushes regions; and the form post for when it is down."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, WebSocket
from pydantic import BaseModel, ValidationError
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Refusal
from app.services import play, rooms
from app.services.errors import StorageDown
from app.web.errors import Why, as_refusal, status_of
from app.web.pages.room import attempt
from app.web.regions import Screen
from app.web.sockets import converse, heartbeat
from app.web.table.chat import chat_region
from app.web.table.painter import Painter, layout_of, shared_painter
from app.web.visitor import CurrentVisitor, Visitor, visitor_of, wants_fragment

UNDO = "undo"
MOVE_SEPARATOR = ";"

router = APIRouter(prefix="/rooms/{room_id}")


class Order(BaseModel):
    do: Literal["move", "ping"] = "move"
    seq: int = 0
    # "undo", or moves separated by semicolons.
    move: str = ""


@router.websocket("/socket")
async def follow_room(socket: WebSocket, room_id: str, layout: str = "") -> None:
    visitor = await visitor_of(socket)
    live = await visitor.site.rooms.get_current(room_id)
    painter, screen, changed = shared_painter(room_id, visitor.voice), Screen(), asyncio.Event()

    chat_shown = -1

    async def latest() -> str:
        nonlocal chat_shown
        chat, view = "", live.view(visitor.user)
        if layout_of(view) != layout:
            return visitor.voice.draw("parts.html", "reload")
        if view.room.said != chat_shown:
            with suppress(StorageDown):
                # They may have given a name, and muted someone, since the socket opened.
                reader = visitor if visitor.user or chat_shown < 0 else await visitor_of(socket)
                chat, chat_shown = await chat_region(reader, view), view.room.said
            view = live.view(visitor.user)
        return "".join([chat, screen.update(painter.paint(view))]) if layout_of(view) == layout else ""

    async def answer(frame: str) -> str | None:
        try:
            order = Order.model_validate_json(frame)
            if order.do == "ping":
                return await heartbeat(frame)
            await _obey(visitor, room_id, order)
        except ValidationError:
            return _notice(visitor, Refusal(Why.UNREADABLE_FRAME))
        except (Refusal, StorageDown) as error:
            return _notice(visitor, as_refusal(error))
        return None

    with live.watched_by(visitor.user, changed):
        await converse(socket, changed, latest, answer)


@router.post("/moves")
async def post_move(
    request: Request, visitor: CurrentVisitor, room_id: str, order: Annotated[Order, Form()]
) -> Response:
    if not wants_fragment(request):
        return await attempt(visitor, room_id, lambda: _obey(visitor, room_id, order))
    notice, status = "", 200
    try:
        await _obey(visitor, room_id, order)
    except Refusal as refusal:
        notice, status = _notice(visitor, refusal), status_of(refusal)
    view = await rooms.look(visitor.site, visitor.user, room_id)
    return HTMLResponse("".join([*Painter(visitor.voice).paint(view).values(), notice]), status)


async def _obey(visitor: Visitor, room_id: str, order: Order) -> None:
    if order.move == UNDO:
        await play.undo(visitor.site, visitor.user, room_id, order.seq)
    else:
        await play.move(visitor.site, visitor.user, room_id, order.seq, order.move.split(MOVE_SEPARATOR))


def _notice(visitor: Visitor, refusal: Refusal) -> str:
    return visitor.voice.draw("parts.html", "notice", visitor.voice.refusal(refusal))
