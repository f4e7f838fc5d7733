"""A room's socket, which takes moves and pushes updates, and the form post that takes moves while it is down."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel, ValidationError
from starlette.responses import HTMLResponse, Response
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from app.domain.errors import Refusal
from app.domain.game_session import SessionReason
from app.services.errors import StorageDown
from app.services.gameplay import moves
from app.services.rooms import viewing
from app.web.errors import HttpReason, as_refusal, status_of
from app.web.games.presenter import MOVE_SEPARATOR
from app.web.pages.gameplay.chat_updates import SentChat
from app.web.pages.rooms.room import act_in_room
from app.web.rendering.regions import SentRegions
from app.web.rendering.room_renderer import RoomRenderer, layout_of, shared_room_renderer
from app.web.request_context import AdmittedRequest, RequestContext, admitted_context_of, wants_fragment
from app.web.sockets import heartbeat, serve_socket

UNDO = "undo"

router = APIRouter()


async def room_socket(socket: WebSocket) -> None:
    room_id, layout = socket.path_params["room_id"], socket.query_params.get("layout", "")
    request_ctx = await admitted_context_of(socket)
    room_renderer, sent, chat = (
        shared_room_renderer(room_id, request_ctx.renderer),
        SentRegions(),
        SentChat(request_ctx),
    )

    async def latest() -> str:
        said, view = "", watch.view()
        if chat.is_behind(view.room):
            said = await chat.update(view)
            view = watch.view()
        if layout_of(view) != layout:
            return request_ctx.renderer.macro("macros.html", "reload")
        return "".join([said, room_renderer.news(view, sent)])

    def resend_table() -> None:
        nonlocal sent
        sent = SentRegions()
        watch.changed.set()

    async with viewing.subscribe(request_ctx.app, request_ctx.user, room_id) as watch:
        answer = partial(_handle_frame, request_ctx, room_id, resend_table)
        await serve_socket(socket, watch.changed, latest, answer, request_ctx.user, room_id)


class MoveRequest(BaseModel):
    do: Literal["move", "ping"] = "move"
    seq: int = 0
    # "undo", or moves separated by semicolons.
    move: str = ""


async def _handle_frame(
    request_ctx: RequestContext, room_id: str, resend_table: Callable[[], None], frame: str
) -> str | None:
    """A move that is played needs no answer, since the new table is pushed."""
    try:
        order = MoveRequest.model_validate_json(frame)
        if order.do == "ping":
            return await heartbeat(frame)
        with request_ctx.app.limits.moves:
            await _play(request_ctx, room_id, order)
    except ValidationError:
        return _toast(request_ctx, Refusal(HttpReason.UNREADABLE_FRAME))
    except (Refusal, StorageDown) as error:
        refusal = as_refusal(error)
        if refusal.reason is SessionReason.STALE:
            # The page evidently does not show what it was sent.
            resend_table()
        return _toast(request_ctx, refusal)
    return None


@router.post("/rooms/{room_id}/moves")
async def post_move(
    request: Request, request_ctx: AdmittedRequest, room_id: str, order: Annotated[MoveRequest, Form()]
) -> Response:
    if not wants_fragment(request):
        return await act_in_room(request_ctx, room_id, lambda: _play(request_ctx, room_id, order))
    notice, status = "", 200
    try:
        await _play(request_ctx, room_id, order)
    except Refusal as refusal:
        notice, status = _toast(request_ctx, refusal), status_of(refusal)
    view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
    return HTMLResponse("".join([*RoomRenderer(request_ctx.renderer).render_all(view).values(), notice]), status)


async def _play(request_ctx: RequestContext, room_id: str, order: MoveRequest) -> None:
    if order.move == UNDO:
        await moves.undo(request_ctx.app, request_ctx.user, room_id, order.seq)
    else:
        await moves.play(request_ctx.app, request_ctx.user, room_id, order.seq, order.move.split(MOVE_SEPARATOR))


def _toast(request_ctx: RequestContext, refusal: Refusal) -> str:
    return request_ctx.renderer.macro("macros.html", "toast", request_ctx.renderer.refusal(refusal))


socket_route = WebSocketRoute("/rooms/{room_id}/socket", room_socket)
router.routes.append(socket_route)
