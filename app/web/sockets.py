"""Serves one WebSocket. A slow client gets the latest state when it is ready, never a queue of updates."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from app.domain.room import User
from app.services.errors import TooMany
from app.services.runtime.connections import SocketConnection
from app.services.runtime.rate_limits import Rate
from app.services.tokens import new_id
from app.web.request_context import app_context_of, client_ip, renderer_of

MAX_FRAME_BYTES = 16_000
SERVICE_RESTART = 1012
_POLICY_VIOLATION = 1008
_ACCESS_CHANGED = 4001
_GONE = (WebSocketDisconnect, WebSocketDisconnected)

RenderUpdate = Callable[[], Awaitable[str]]
HandleFrame = Callable[[str], Awaitable[str | None]]


async def heartbeat(_: str) -> str:
    """An empty frame tells the page that its socket is alive."""
    return ""


async def serve_socket(
    socket: WebSocket,
    changed: asyncio.Event,
    latest: RenderUpdate,
    answer: HandleFrame,
    user: User | None = None,
    room_id: str | None = None,
) -> None:
    """Sends `latest()` at once and after each change, unless it is empty; and answers each frame."""
    ctx = app_context_of(socket)
    with (
        ctx.limits.socket(client_ip(socket)),
        ctx.connections.held(user.id if user else None, room_id, changed, socket.scope["arrived"]) as line,
    ):
        await socket.accept()
        changed.set()
        async with asyncio.TaskGroup() as tasks:
            pushing = tasks.create_task(_send_updates(socket, line, latest))
            with suppress(*_GONE):
                if await _receive_frames(socket, line, answer) == SERVICE_RESTART:
                    # Its last move is shown first, or the page would send it again to the next process.
                    line.parting = True
                    changed.set()
                    return
            pushing.cancel()


async def _send_updates(socket: WebSocket, line: SocketConnection, latest: RenderUpdate) -> None:
    # Ending quietly lets a move that this reader sent finish, and be told to the others.
    with suppress(*_GONE), _banner_updates(socket, line.changed) as news:
        while await line.changed.wait():
            line.changed.clear()
            frame = "".join([await latest(), news()])
            if line.cut:
                await socket.close(_ACCESS_CHANGED, "Your rights here have changed. Connect again.")
                return
            if frame:
                await socket.send_text(frame)
            # Or every idle socket would keep its first frame, a whole table.
            del frame
            if line.parting and not line.changed.is_set():
                await socket.close(SERVICE_RESTART)
                return


async def _receive_frames(socket: WebSocket, line: SocketConnection, answer: HandleFrame) -> int | None:
    """Gives the code with which the socket is being closed."""
    limits, caller = app_context_of(socket).limits, new_id()
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            limits.spend(Rate.FRAMES_PER_SOCKET, caller)
        except TooMany as refusal:
            await socket.close(_POLICY_VIOLATION, str(refusal))
            return _POLICY_VIOLATION
        if not line.cut and (reply := await answer(message.get("text") or "")) is not None:
            await socket.send_text(reply)
    return message.get("code")


@contextmanager
def _banner_updates(socket: WebSocket, changed: asyncio.Event) -> Iterator[Callable[[], str]]:
    """Gives a function for what to add to the next frame, which for a program is nothing."""
    if socket.scope["path"].startswith("/api/"):
        yield str
        return
    banner, shown = app_context_of(socket).banner, None

    def news() -> str:
        nonlocal shown
        if banner.text == shown:
            return ""
        shown = banner.text
        # Not markup, which would escape the frame that it is added to.
        return "".join([renderer_of(socket).macro("banner.html", "banner_line", shown)])

    with banner.followed_by(changed):
        yield news
