"""Gives each request an id for its response header and its log lines, and counts requests and sockets."""

import logging
import random
import time
from functools import partial

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import logs
from app.services.runtime.context import AppContext
from app.services.tokens import is_id

ID_HEADER = "x-request-id"

logger = logging.getLogger(__name__)


class TracingMiddleware:
    def __init__(self, app: ASGIApp, ctx: AppContext) -> None:
        self._app = app
        self._counters = ctx.counters

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        scope["request_id"] = f"{random.getrandbits(48):012x}"
        # Never reset: the task ends with the request, and uvicorn logs a failure only after we return.
        logs.context.set(partial(_log_fields, scope))
        if scope["type"] == "http":
            return await self._serve_http(scope, receive, send)
        self._counters.sockets += 1
        try:
            return await self._app(scope, receive, send)
        finally:
            self._counters.sockets -= 1

    async def _serve_http(self, scope: Scope, receive: Receive, send: Send) -> None:
        status, started = 500, time.perf_counter()

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (ID_HEADER.encode(), scope["request_id"].encode())]
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        finally:
            self._counters.record_response(status)
            logger.info("%s answered %d in %.0f ms", scope["method"], status, 1000 * (time.perf_counter() - started))


def _log_fields(scope: Scope) -> dict[str, str]:
    fields = {"request": scope["request_id"]}
    if is_id(room_id := scope.get("path_params", {}).get("room_id", "")):
        fields["room"] = room_id
    # Log the route's pattern, because the path may contain a private token.
    if route := getattr(scope.get("route"), "path", None):
        fields["route"] = route
    return fields
