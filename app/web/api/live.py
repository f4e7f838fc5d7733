"""A room's changes, as JSON over a WebSocket."""

from fastapi import APIRouter, WebSocket

from app.services.rooms import viewing
from app.web.api.caller import caller_of
from app.web.api.describe import describe_room
from app.web.sockets import converse
from app.web.visitor import site_of

router = APIRouter()


@router.websocket("/rooms/{room_id}/live")
async def follow_room(socket: WebSocket, room_id: str) -> None:
    sent = None

    async def latest() -> str:
        nonlocal sent
        if watch.mark == sent:
            return ""
        sent = watch.mark
        return f'{{"type":"room","room":{describe_room(socket, watch.view()).model_dump_json()}}}'

    async def ignore(_: str) -> None:
        return None

    user = await caller_of(socket)
    async with viewing.subscribe(site_of(socket), user, room_id) as watch:
        await converse(socket, watch.changed, latest, ignore, user, room_id)
