"""A room's changes, as JSON over a WebSocket."""

import asyncio

from fastapi import APIRouter, WebSocket

from app.web.api.caller import caller_of
from app.web.api.describe import describe_room
from app.web.sockets import converse
from app.web.visitor import site_of

router = APIRouter()


@router.websocket("/rooms/{room_id}/live")
async def follow_room(socket: WebSocket, room_id: str) -> None:
    caller = await caller_of(socket)
    live = await site_of(socket).rooms.get_current(room_id)
    changed, sent = asyncio.Event(), None

    async def latest() -> str:
        nonlocal sent
        if live.mark == sent:
            return ""
        sent = live.mark
        return f'{{"type":"room","room":{describe_room(socket, live.view(caller)).model_dump_json()}}}'

    async def ignore(_: str) -> None:
        return None

    with live.watched_by(caller, changed):
        await converse(socket, changed, latest, ignore)
