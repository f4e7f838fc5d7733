"""Serving one WebSocket. A slow reader gets the latest state when it is ready, never a queue."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from app.domain.room import User
from app.services.errors import TooMany
from app.services.runtime.connections import SocketConnection
from app.services.runtime.rate_limits import Rate
from app.services.tokens import new_id
from app.web.banner import banner_news
from app.web.visitor import address_of, site_of

LARGEST_FRAME = 16_000
SERVICE_RESTART = 1012
_POLICY_VIOLATION = 1008
_EVICTED = 4001
_GONE = (WebSocketDisconnect, WebSocketDisconnected)

Latest = Callable[[], Awaitable[str]]
Answer = Callable[[str], Awaitable[str | None]]


async def heartbeat(_: str) -> str:
    """An empty frame tells the page that its socket is alive."""
    return ""


async def converse(
    socket: WebSocket,
    changed: asyncio.Event,
    latest: Latest,
    answer: Answer,
    user: User | None = None,
    room_id: str | None = None,
) -> None:
    """Sends `latest()` at once and after each change, unless it is empty; and answers each frame."""
    site = site_of(socket)
    with (
        site.limits.socket(address_of(socket)),
        site.lines.held(user.id if user else None, room_id, changed, socket.scope["arrived"]) as line,
    ):
        await socket.accept()
        changed.set()
        async with asyncio.TaskGroup() as tasks:
            pushing = tasks.create_task(_push(socket, line, latest))
            with suppress(*_GONE):
                if await _listen(socket, line, answer) == SERVICE_RESTART:
                    # Its last move is shown first, or the page would send it again to the next process.
                    line.parting = True
                    changed.set()
                    return
            pushing.cancel()


async def _push(socket: WebSocket, line: SocketConnection, latest: Latest) -> None:
    # Ending quietly lets a move that this reader sent finish, and be told to the others.
    with suppress(*_GONE), banner_news(socket, line.changed) as news:
        while await line.changed.wait():
            line.changed.clear()
            frame = "".join([await latest(), news()])
            if line.cut:
                await socket.close(_EVICTED, "Your rights here have changed. Connect again.")
                return
            if frame:
                await socket.send_text(frame)
            # Or every idle socket would keep its first frame, a whole table.
            del frame
            if line.parting and not line.changed.is_set():
                await socket.close(SERVICE_RESTART)
                return


async def _listen(socket: WebSocket, line: SocketConnection, answer: Answer) -> int | None:
    """Gives the code with which the socket is being closed."""
    limits, caller = site_of(socket).limits, new_id()
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            limits.spend(Rate.FRAMES_A_SOCKET, caller)
        except TooMany as refusal:
            await socket.close(_POLICY_VIOLATION, str(refusal))
            return _POLICY_VIOLATION
        if not line.cut and (reply := await answer(message.get("text") or "")) is not None:
            await socket.send_text(reply)
    return message.get("code")
