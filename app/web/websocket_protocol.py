"""Extends uvicorn's WebSocket protocol: shuts down gracefully, drops clients that stop reading, and costs less."""

import asyncio
import struct
from collections.abc import Coroutine
from typing import cast

from uvicorn._types import ASGISendEvent
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from app.web.sockets import DIRECT_WRITER, SERVICE_RESTART

STALL_SECONDS = 30
_SHUTDOWN_SECONDS = 3
# Updates wait for a slow client, but pongs do not, so the write buffer needs a limit.
_MAX_UNSENT_BYTES = 1_000_000
_FINAL_TEXT_FRAME = 0x81


class WebSocketProtocol(WebSocketsSansIOProtocol):
    _stall: asyncio.TimerHandle | None = None

    def run_asgi(self) -> Coroutine[None, None, None]:
        self.scope["extensions"][DIRECT_WRITER] = {"writer": self}
        return super().run_asgi()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        # Both refer back to this socket. The cycles would keep it in memory until a full collection.
        self.scope["state"].clear()
        cast("dict[str, object]", self.scope).clear()

    def shutdown(self) -> None:
        """Lets the application finish the current move, send the update and close the socket itself."""
        self.queue.put_nowait({"type": "websocket.disconnect", "code": SERVICE_RESTART})
        self.loop.call_later(_SHUTDOWN_SECONDS, self.transport.abort)

    async def send(self, message: ASGISendEvent) -> None:
        if not self.writable.is_set():
            await self.writable.wait()
        # uvicorn closes a socket by itself after a bad frame or a missed ping, and takes a later send for our bug.
        if message["type"] in ("websocket.send", "websocket.close") and (
            self.close_sent or self.transport.is_closing()
        ):
            raise ClientDisconnected
        if message["type"] == "websocket.send" and self._is_open() and (text := message.get("text")):
            self.transport.write(text_frame(text))
        else:
            await super().send(message)

    def can_write(self) -> bool:
        return self.writable.is_set() and self._is_open()

    def write_soon(self, text: str) -> None:
        """Writes in the loop's next turn, when all sockets have rendered. That keeps the processor's caches warm."""
        self.loop.call_soon(self._write_if_open, text)

    def _write_if_open(self, text: str) -> None:
        if self._is_open():
            self.transport.write(text_frame(text))

    def _is_open(self) -> bool:
        return self.conn.state is OPEN and not self.transport.is_closing()

    def send_receive_event_to_app(self) -> None:
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        # uvicorn would stop reading until the frame is taken, at two system calls a move. Only a backlog needs that.
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False

    def start_keepalive(self) -> None:
        # The handshake is over, and its parsed headers would take 4 KB for as long as the socket lives.
        self.request.headers.clear()
        self.response.headers.clear()
        super().start_keepalive()

    def data_received(self, data: bytes) -> None:
        if self.transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
            self.transport.abort()
        else:
            super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        # Abort, because `close()` would wait forever for the buffer to drain.
        self._stall = self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall is not None:
            self._stall.cancel()


def text_frame(text: str) -> bytes:
    """A server's uncompressed text frame, by section 5.2 of RFC 6455."""
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _FINAL_TEXT_FRAME, size) + payload
    if size < 65_536:
        return struct.pack("!BBH", _FINAL_TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _FINAL_TEXT_FRAME, 127, size) + payload
