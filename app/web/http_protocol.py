"""Extends uvicorn's HTTP protocol, so that an open event stream does not hold up a shutdown."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.web.middleware.event_stream import is_event_stream


class HttpProtocol(HttpToolsProtocol):
    def shutdown(self) -> None:
        if self.cycle is not None and is_event_stream(dict(self.cycle.scope)):
            self.transport.abort()
        else:
            super().shutdown()
