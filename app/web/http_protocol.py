"""Extends uvicorn's HTTP protocol: limits a request's head, and lets no event stream hold up a shutdown."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.input_limits import REQUEST_HEAD, TooLarge
from app.web.middleware.event_stream import is_event_stream

_REFUSAL = (
    b"HTTP/1.1 413 Content Too Large\r\ncontent-type: text/plain; charset=utf-8\r\n"
    b"content-length: %d\r\nconnection: close\r\n\r\n%b"
)


class HttpProtocol(HttpToolsProtocol):
    # The bytes of an unfinished head or trailer. The parser would collect them without end.
    _head_bytes = 0

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        try:
            REQUEST_HEAD.check_size(self._head_bytes)
        except TooLarge as refusal:
            if not self.transport.is_closing():
                text = str(refusal).encode()
                self.transport.write(_REFUSAL % (len(text), text))
                self.transport.close()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def shutdown(self) -> None:
        if self.cycle is not None and is_event_stream(dict(self.cycle.scope)):
            self.transport.abort()
        else:
            super().shutdown()
