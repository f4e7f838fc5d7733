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
from app.input_limits import SOCKET_FRAME
from app.services.errors import StorageDown
from app.services.gameplay import moves
from app.services.rooms import viewing
from app.services.runtime.room_view import RoomView
from app.web.deferred_route import DeferredRoute
from app.web.errors import HttpReason, as_refusal, status_of
from app.web.games.presenter import MOVE_SEPARATOR, QUEUE_SEPARATOR
from app.web.pages.gameplay.chat_updates import SentChat
from app.web.pages.rooms.room import act_in_room
from app.web.rendering.boards import load_board
from app.web.rendering.regions import CHECKSUM_SEPARATOR, SentRegions
from app.web.rendering.room_renderer import RoomRenderer, layout_of, shared_room_renderer
from app.web.request_context import AdmittedRequest, RequestContext, admitted_context_of, wants_fragment
from app.web.sockets import heartbeat, serve_socket

UNDO = "undo"

router = APIRouter(route_class=DeferredRoute)


async def room_socket(socket: WebSocket) -> None:
    room_id, layout = socket.path_params["room_id"], socket.query_params.get("layout", "")
    request_ctx = await admitted_context_of(socket)
    room_renderer, sent, chat = (
        shared_room_renderer(room_id, request_ctx.renderer),
        SentRegions(),
        SentChat(request_ctx),
    )

    # The checksums of the regions that came with the page. They hold for the first update only.
    on_page = socket.query_params.get("has", "")

    def render_table(view: RoomView) -> str:
        nonlocal on_page
        if layout_of(view) != layout:
            return request_ctx.renderer.macro("macros.html", "reload")
        if on_page:
            checksums, on_page = on_page.split(CHECKSUM_SEPARATOR), ""
            return room_renderer.render_missing(view, sent, checksums)
        return room_renderer.render_changes(view, sent)

    def render_now() -> str | None:
        view = subscription.view()
        return None if chat.is_behind(view.room) else render_table(view)

    async def render_update() -> str:
        view = subscription.view()
        messages = await chat.update(view) if chat.is_behind(view.room) else ""
        return "".join([messages, render_table(subscription.view())])

    def resend_table() -> None:
        nonlocal sent
        sent = SentRegions()
        subscription.changed.set()

    async with viewing.subscribe(request_ctx.app, request_ctx.user, room_id) as subscription:
        if subscription.view().started:
            await load_board(request_ctx.app, request_ctx.renderer, subscription.view().room.setup)
        handle_frame = partial(_handle_frame, request_ctx, room_id, resend_table)
        await serve_socket(
            socket, subscription.changed, render_update, handle_frame, request_ctx.user, room_id, render_now
        )


class MoveRequest(BaseModel):
    do: Literal["move", "ping"] = "move"
    seq: int = 0
    # "undo", or moves separated by semicolons. Those after a bar are queued.
    move: str = ""

    def groups(self) -> list[list[str]]:
        return [group.split(MOVE_SEPARATOR) for group in self.move.split(QUEUE_SEPARATOR)]


async def _handle_frame(
    request_ctx: RequestContext, room_id: str, resend_table: Callable[[], None], frame: str
) -> str | None:
    """Returns a pong or an error toast. A successful move needs no reply, because the update is pushed."""
    try:
        SOCKET_FRAME.check_json(frame.encode())
        move_request = MoveRequest.model_validate_json(frame)
        if move_request.do == "ping":
            return await heartbeat(frame)
        with request_ctx.app.limits.moves:
            await _play(request_ctx, room_id, move_request)
    except ValidationError:
        return _toast(request_ctx, Refusal(HttpReason.UNREADABLE_FRAME))
    except (Refusal, StorageDown) as error:
        refusal = as_refusal(error)
        if refusal.reason is SessionReason.STALE:
            # A stale `seq` means that the page missed an update, so send every region again.
            resend_table()
        return _toast(request_ctx, refusal)
    return None


@router.post("/rooms/{room_id}/moves")
async def post_move(
    request: Request, request_ctx: AdmittedRequest, room_id: str, move_request: Annotated[MoveRequest, Form()]
) -> Response:
    if not wants_fragment(request):
        return await act_in_room(request_ctx, room_id, lambda: _play(request_ctx, room_id, move_request))
    toast, status = "", 200
    try:
        await _play(request_ctx, room_id, move_request)
    except Refusal as refusal:
        # The page posts a move again if the answer was lost, and must not be told that it was refused.
        sent = None if move_request.move == UNDO else move_request.groups()[0]
        if not await moves.was_logged(request_ctx.app, request_ctx.user, room_id, move_request.seq, sent):
            toast, status = _toast(request_ctx, refusal), status_of(refusal)
    view = await viewing.get_view(request_ctx.app, request_ctx.user, room_id)
    if view.viewer.behind_curtain:
        return HTMLResponse(toast, status, {"HX-Refresh": "true"})
    await load_board(request_ctx.app, request_ctx.renderer, view.room.setup)
    return HTMLResponse("".join([*RoomRenderer(request_ctx.renderer).render_all(view).values(), toast]), status)


async def _play(request_ctx: RequestContext, room_id: str, move_request: MoveRequest) -> None:
    if move_request.move == UNDO:
        await moves.undo(request_ctx.app, request_ctx.user, room_id, move_request.seq)
    else:
        await moves.play(request_ctx.app, request_ctx.user, room_id, move_request.seq, *move_request.groups())


def _toast(request_ctx: RequestContext, refusal: Refusal) -> str:
    return request_ctx.renderer.macro("macros.html", "toast", request_ctx.renderer.refusal(refusal))


socket_route = WebSocketRoute("/rooms/{room_id}/socket", room_socket)
router.routes.append(socket_route)
