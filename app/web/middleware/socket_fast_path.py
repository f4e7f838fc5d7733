"""Serves a room's socket without FastAPI's routing, whose dozen stack frames would hold 15 KB for each open socket."""

from collections.abc import Awaitable

from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from app.domain.errors import Refusal
from app.services.errors import StorageDown
from app.web.errors import as_refusal, error_response
from app.web.pages.gameplay import moves


class SocketFastPath:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        match, found = moves.socket_route.matches(scope)
        if match is not Match.FULL:
            return self._app(scope, receive, send)
        scope.update(found, route=moves.socket_route)
        return _serve(WebSocket(scope, receive, send))


async def _serve(socket: WebSocket) -> None:
    try:
        await moves.socket_route.endpoint(socket)
    except (Refusal, StorageDown) as error:
        await socket.send_denial_response(error_response(socket, as_refusal(error)))
