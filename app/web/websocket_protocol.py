"""uvicorn's WebSocket protocol, with a gentler end on shutdown and a harder one for a client that never reads."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.web.sockets import SERVICE_RESTART

STALL_SECONDS = 30
_SHUTDOWN_SECONDS = 3
# Pushes wait for the reader, but answers to pings do not.
_MAX_UNSENT_BYTES = 1_000_000


class WebSocketProtocol(WebSocketsSansIOProtocol):
    _stall: asyncio.TimerHandle | None = None

    def shutdown(self) -> None:
        """The application finishes the move in hand, shows it, and then closes the socket itself."""
        self.queue.put_nowait({"type": "websocket.disconnect", "code": SERVICE_RESTART})
        self.loop.call_later(_SHUTDOWN_SECONDS, self.transport.abort)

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
        # Merely closing would wait for the buffer to empty, for ever.
        self._stall = self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall is not None:
            self._stall.cancel()
