"""Serving one WebSocket. A slow reader gets the latest state when it is ready, never a queue."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from app.services.errors import TooMany
from app.services.limits import Rate
from app.services.tokens import new_id
from app.web.visitor import address_of, site_of

LARGEST_FRAME = 16_000
_POLICY_VIOLATION = 1008
_GONE = (WebSocketDisconnect, WebSocketDisconnected)

Latest = Callable[[], Awaitable[str]]
Answer = Callable[[str], Awaitable[str | None]]


async def heartbeat(_: str) -> str:
    """An empty frame tells the page that its socket is alive."""
    return ""


async def converse(socket: WebSocket, changed: asyncio.Event, latest: Latest, answer: Answer) -> None:
    """Sends `latest()` at once and after each change, unless it is empty; and answers each frame."""
    with site_of(socket).limits.socket(address_of(socket)):
        await socket.accept()
        changed.set()
        async with asyncio.TaskGroup() as tasks:
            pushing = tasks.create_task(_push(socket, changed, latest))
            with suppress(*_GONE):
                await _listen(socket, answer)
            pushing.cancel()


async def _push(socket: WebSocket, changed: asyncio.Event, latest: Latest) -> None:
    # Ending quietly lets a move that this reader sent finish, and be told to the others.
    with suppress(*_GONE):
        while await changed.wait():
            changed.clear()
            if frame := await latest():
                await socket.send_text(frame)


async def _listen(socket: WebSocket, answer: Answer) -> None:
    limits, caller = site_of(socket).limits, new_id()
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            limits.spend(Rate.FRAMES_A_SOCKET, caller)
        except TooMany as refusal:
            await socket.close(_POLICY_VIOLATION, str(refusal))
            return
        if (reply := await answer(message.get("text") or "")) is not None:
            await socket.send_text(reply)
