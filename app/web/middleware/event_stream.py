"""Serves any page's socket as server-sent events, for networks that block WebSockets.

The request is passed on as a WebSocket, so the two transports share their access checks, limits and updates.
"""

import asyncio
import json
from collections.abc import Awaitable

from starlette.datastructures import Headers, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEARTBEAT_SECONDS = 15
# Some proxies hold a response back until it ends. With `?poll`, it ends after this time.
POLL_SECONDS = 1.5
_EVENT_STREAM = "text/event-stream"
_NORMAL_CLOSURE = 1000
_HEADERS = ((b"content-type", _EVENT_STREAM.encode()), (b"x-accel-buffering", b"no"))


def is_event_stream(scope: Scope) -> bool:
    return bool(
        scope.get("method") == "GET"
        and scope["path"].endswith("/socket")
        and Headers(scope=scope).get("accept") == _EVENT_STREAM
    )


class EventStreamMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return self._serve(scope, receive, send) if is_event_stream(scope) else self._app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        stream = _EventStream(receive, send, polling="poll" in QueryParams(scope["query_string"]))
        socket_scope: Scope = {name: value for name, value in scope.items() if name != "method"} | {
            "type": "websocket",
            "scheme": "wss" if scope["scheme"] == "https" else "ws",
            "extensions": {"websocket.http.response": {}},
        }
        await self._app(socket_scope, stream.receive, stream.send)
        await stream.end()


class _EventStream:
    """Translates between the ASGI messages of a WebSocket and those of one HTTP response."""

    def __init__(self, receive: Receive, send: Send, polling: bool) -> None:
        self._receive, self._send, self._polling = receive, send, polling
        self._connected = self._open = self._sent_frame = False

    async def receive(self) -> Message:
        if not self._connected:
            self._connected = True
            return {"type": "websocket.connect"}
        try:
            async with asyncio.timeout(POLL_SECONDS if self._polling else HEARTBEAT_SECONDS):
                while (await self._receive())["type"] != "http.disconnect":
                    pass
        except TimeoutError:
            if not (self._polling and self._sent_frame):
                # The page cannot send over a stream, so ping for it. The reply keeps proxies from closing the stream.
                return {"type": "websocket.receive", "text": '{"do": "ping"}'}
            await self._send_event("close", _NORMAL_CLOSURE)
        return {"type": "websocket.disconnect", "code": _NORMAL_CLOSURE}

    async def send(self, message: Message) -> None:
        match message["type"]:
            case "websocket.accept":
                self._open = True
                await self._send({"type": "http.response.start", "status": 200, "headers": list(_HEADERS)})
            case "websocket.send":
                self._sent_frame |= bool(message["text"])
                await self._send_event("message", message["text"])
            case "websocket.close" if self._open:
                await self._send_event("close", message.get("code", _NORMAL_CLOSURE))
                await self.end()
            case "websocket.close":
                await self._send({"type": "http.response.start", "status": 404, "headers": []})
                await self._send({"type": "http.response.body"})
            case denial:
                await self._send({**message, "type": denial.removeprefix("websocket.")})

    async def end(self) -> None:
        if self._open:
            self._open = False
            await self._send({"type": "http.response.body"})

    async def _send_event(self, name: str, data: str | int) -> None:
        if self._open:
            # JSON keeps the line breaks of a frame from ending the event.
            event = f"event: {name}\ndata: {json.dumps(data)}\n\n"
            await self._send({"type": "http.response.body", "body": event.encode(), "more_body": True})
