"""A room's changes, as JSON over a WebSocket."""

from fastapi import APIRouter, WebSocket

from app.services.rooms import viewing
from app.web.api.auth import admitted_user
from app.web.api.serializers import serialize_room
from app.web.request_context import app_context_of
from app.web.sockets import serve_socket

router = APIRouter()


@router.websocket("/rooms/{room_id}/live")
async def follow_room(socket: WebSocket, room_id: str) -> None:
    sent = None

    async def render_update() -> str:
        nonlocal sent
        if subscription.revision == sent:
            return ""
        sent = subscription.revision
        return f'{{"type":"room","room":{serialize_room(socket, subscription.view()).model_dump_json()}}}'

    async def ignore_frame(_: str) -> None:
        return None

    user = await admitted_user(socket)
    async with viewing.subscribe(app_context_of(socket), user, room_id) as subscription:
        await serve_socket(socket, subscription.changed, render_update, ignore_frame, user, room_id)
