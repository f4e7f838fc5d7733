"""Extends uvicorn's WebSocket protocol: shuts down gracefully, and drops clients that stop reading."""

import asyncio

from uvicorn._types import ASGISendEvent
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.web.sockets import SERVICE_RESTART

STALL_SECONDS = 30
_SHUTDOWN_SECONDS = 3
# Updates wait for a slow client, but pongs do not, so the write buffer needs a limit.
_MAX_UNSENT_BYTES = 1_000_000


class WebSocketProtocol(WebSocketsSansIOProtocol):
    _stall: asyncio.TimerHandle | None = None

    def shutdown(self) -> None:
        """Lets the application finish the current move, send the update and close the socket itself."""
        self.queue.put_nowait({"type": "websocket.disconnect", "code": SERVICE_RESTART})
        self.loop.call_later(_SHUTDOWN_SECONDS, self.transport.abort)

    async def send(self, message: ASGISendEvent) -> None:
        await self.writable.wait()
        # uvicorn closes a socket by itself after a bad frame or a missed ping, and takes a later send for our bug.
        if message["type"] in ("websocket.send", "websocket.close") and (
            self.close_sent or self.transport.is_closing()
        ):
            raise ClientDisconnected
        await super().send(message)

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
