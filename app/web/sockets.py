"""Serves one WebSocket. A slow client gets the latest state when it is ready, never a queue of updates."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from app.domain.room import User
from app.services.errors import TooMany
from app.services.runtime.change_event import ChangeEvent
from app.services.runtime.connections import SocketConnection
from app.services.runtime.rate_limits import Rate
from app.services.tokens import new_id
from app.web.assets import page_version
from app.web.page_user import is_for_other_user
from app.web.request_context import app_context_of, client_ip, renderer_of

SERVICE_RESTART = 1012
_POLICY_VIOLATION = 1008
_ACCESS_CHANGED = 4001
_DISCONNECTED = (WebSocketDisconnect, WebSocketDisconnected)
# The ASGI extension whose "writer" is a `DirectWriter`.
DIRECT_WRITER = "murano.direct_writer"

RenderUpdate = Callable[[], Awaitable[str]]
# Gives the same as `RenderUpdate`, or None if that would have to wait for something.
RenderNow = Callable[[], str | None]
HandleFrame = Callable[[str], Awaitable[str | None]]


class DirectWriter(Protocol):
    """Writes to a socket without a task, and past the middleware."""

    def can_write(self) -> bool: ...

    def write_soon(self, text: str) -> None: ...


async def heartbeat(_: str) -> str:
    """Replies with an empty frame, which tells the page that its socket is alive."""
    return ""


async def serve_socket(
    socket: WebSocket,
    changed: asyncio.Event,
    render_update: RenderUpdate,
    handle_frame: HandleFrame,
    user: User | None = None,
    room_id: str | None = None,
    render_now: RenderNow | None = None,
) -> None:
    """Sends `render_update()` on connecting and after each change, unless it is empty. `render_now` is its fast path.

    Passes each incoming frame to `handle_frame`, and sends its reply if there is one.
    """
    ctx = app_context_of(socket)
    if _is_outdated_page(socket):
        render_update, render_now = _reload_once(socket), None
    with (
        ctx.limits.socket(client_ip(socket)),
        ctx.connections.register(user.id if user else None, room_id, changed, socket.scope["arrived"]) as connection,
    ):
        # A revoked socket closes before its first frame, and its page reloads.
        connection.revoked |= is_for_other_user(socket, user)
        await socket.accept()
        changed.set()
        async with asyncio.TaskGroup() as tasks:
            sender = tasks.create_task(_send_updates(socket, connection, render_update, render_now))
            with suppress(*_DISCONNECTED):
                # A task of its own, or each frame would resume the coroutine of every middleware.
                if await asyncio.create_task(_receive_frames(socket, connection, handle_frame)) == SERVICE_RESTART:
                    # Send a last update before closing, or the page would resend its last move to the next process.
                    connection.shutting_down = True
                    changed.set()
                    return
            sender.cancel()


def _is_outdated_page(socket: WebSocket) -> bool:
    if (version := socket.query_params.get("version")) is not None:
        return version != page_version()
    # Programs name no version, and neither do the first release's pages, whose browsers must reload.
    is_browser = "origin" in socket.headers and socket.headers.get("user-agent", "").startswith("Mozilla/")
    return is_browser and not socket.scope["path"].startswith("/api/")


def _reload_once(socket: WebSocket) -> RenderUpdate:
    """The socket then stays open and silent, because a second order would restart a reload on a slow network."""
    frames = iter([renderer_of(socket).macro("macros.html", "reload")])

    async def render_update() -> str:
        return next(frames, "")

    return render_update


async def _send_updates(
    socket: WebSocket, connection: SocketConnection, render_update: RenderUpdate, render_now: RenderNow | None
) -> None:
    # A disconnect must not raise: that would cancel this client's move before it is stored and broadcast.
    with suppress(*_DISCONNECTED), _banner_updates(socket, connection.changed) as render_banner:
        wait_for_change = _waiting_with_fast_path(socket, connection, render_now, render_banner)
        while True:
            await wait_for_change()
            connection.changed.clear()
            frame = "".join([await render_update(), render_banner()])
            # Let every socket that woke with this one render first. A write in between evicts the processor's caches.
            await asyncio.sleep(0)
            if connection.revoked:
                await socket.close(_ACCESS_CHANGED, "Your rights here have changed. Connect again.")
                return
            if frame:
                await socket.send_text(frame)
            # Otherwise every idle socket would keep its first frame, a whole table, in memory.
            del frame
            if connection.shutting_down and not connection.changed.is_set():
                await socket.close(SERVICE_RESTART)
                return


def _waiting_with_fast_path(
    socket: WebSocket, connection: SocketConnection, render_now: RenderNow | None, render_banner: Callable[[], str]
) -> Callable[[], Awaitable[object]]:
    """Returns a function that waits for a change, and meanwhile sends every update that needs no waiting."""
    writer: DirectWriter | None = socket.scope.get("extensions", {}).get(DIRECT_WRITER, {}).get("writer")
    if render_now is None or writer is None or not isinstance(connection.changed, ChangeEvent):
        return connection.changed.wait

    def try_send_update() -> bool:
        if connection.revoked or connection.shutting_down or not writer.can_write() or (update := render_now()) is None:
            return False
        if frame := "".join([update, render_banner()]):
            writer.write_soon(frame)
        return True

    return partial(connection.changed.wait_until_unhandled, try_send_update)


async def _receive_frames(socket: WebSocket, connection: SocketConnection, handle_frame: HandleFrame) -> int | None:
    """Handles frames until the socket closes, and returns the close code."""
    limits, socket_id = app_context_of(socket).limits, new_id()
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            limits.spend(Rate.FRAMES_PER_SOCKET, socket_id)
        except TooMany as refusal:
            await socket.close(_POLICY_VIOLATION, str(refusal))
            return _POLICY_VIOLATION
        if not connection.revoked and (reply := await handle_frame(message.get("text") or "")) is not None:
            await socket.send_text(reply)
    return message.get("code")


@contextmanager
def _banner_updates(socket: WebSocket, changed: asyncio.Event) -> Iterator[Callable[[], str]]:
    """Yields a function that renders the site banner if it has changed. API sockets get no banner."""
    if socket.scope["path"].startswith("/api/"):
        yield str
        return
    banner, shown = app_context_of(socket).banner, None

    def render_banner() -> str:
        nonlocal shown
        if banner.text == shown:
            return ""
        shown = banner.text
        # `join` returns a plain `str`. `Markup` would escape the frame that it is added to.
        return "".join([renderer_of(socket).macro("banner.html", "banner_line", shown)])

    with banner.subscribe(changed):
        yield render_banner
