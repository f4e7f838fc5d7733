"""Checks for every request: rate and size limits, the origin check, load shedding and security headers.

Plain ASGI, because `BaseHTTPMiddleware` would cost two fifths of the throughput.
"""

import time

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.domain.errors import Refusal
from app.services.errors import Forbidden
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.settings import Settings
from app.web.assets import CDN, page_version
from app.web.errors import HttpReason, error_response
from app.web.middleware.load_shedding import RequestSlot
from app.web.middleware.request_limits import check_head, limit_body
from app.web.request_context import client_ip

_HEALTH_CHECKS = ("/healthz", "/readyz")
# Never shed: a busy process must not look dead to its monitors, and a page must not arrive without its styles.
_NEVER_SHED = (*_HEALTH_CHECKS, "/metrics", "/static/")
# These routes do not authenticate by cookie, so a cross-site request gains nothing.
_ORIGIN_CHECK_EXEMPT = ("/api/", "/notices/unsubscribe/")
_NO_SNIFFING = {"x-content-type-options": "nosniff"}
_PARTS_OF_PAGES = ("text/css", "text/javascript")


def content_security_policy(settings: Settings, framed_by: str = "'none'") -> str:
    scripts = f"'self' {CDN}" if settings.htmx_source == "cdn" else "'self'"
    return (
        f"default-src 'self'; script-src {scripts}; object-src 'none'; base-uri 'none'; form-action 'self'; "
        f"frame-ancestors {framed_by}"
    )


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, ctx: AppContext) -> None:
        self._app = app
        self._ctx = ctx
        self._headers = {
            "content-security-policy": content_security_policy(ctx.settings),
            # The URLs of unlisted rooms and private links are secrets.
            "referrer-policy": "same-origin",
            **_NO_SNIFFING,
            "cache-control": "no-store",
            "x-page-version": page_version(),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        scope["arrived"] = time.monotonic()
        if scope.get("method") == "HEAD":
            # Uptime monitors send HEAD, which FastAPI refuses with 405. uvicorn keeps the original scope and drops the
            # body.
            scope = {**scope, "method": "GET"}
        connection = HTTPConnection(scope)
        if scope["type"] == "http":
            receive, send = (
                limit_body(connection, receive),
                self._with_headers(send, scope["path"].startswith("/static/")),
            )
        try:
            self._check_request(connection)
            slot = (
                None if scope["path"].startswith(_NEVER_SHED) else RequestSlot(self._ctx.limits.requests, receive, send)
            )
        except Refusal as refusal:
            return await error_response(connection, refusal)(scope, receive, send)
        if slot is None:
            return await self._app(scope, receive, send)
        try:
            return await self._app(scope, slot.receive, slot.send)
        finally:
            slot.release()

    def _check_request(self, connection: HTTPConnection) -> None:
        scope = connection.scope
        if scope["path"] not in _HEALTH_CHECKS:
            self._ctx.limits.spend(Rate.REQUESTS_PER_IP, client_ip(connection))
        check_head(connection)
        if len(connection.headers.get("host", "")) > 300:
            raise Refusal(HttpReason.INVALID_REQUEST, field="Host", cause="too long")
        exempt = scope.get("method") == "GET" or scope["path"].startswith(_ORIGIN_CHECK_EXEMPT)
        if not exempt and not self._is_same_origin(connection):
            raise Forbidden(HttpReason.WRONG_ORIGIN)

    def _is_same_origin(self, connection: HTTPConnection) -> bool:
        origin = connection.headers.get("origin")
        if origin is None:
            return connection.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        return origin.partition("://")[2] == connection.headers.get("host") or origin == self._ctx.settings.base_url

    def _with_headers(self, send: Send, is_static: bool) -> Send:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # A table loads sixty scripts and stylesheets. The page's policy governs them, not their own.
                is_part_of_page = is_static and headers.get("content-type", "").startswith(_PARTS_OF_PAGES)
                for name, value in (_NO_SNIFFING if is_part_of_page else self._headers).items():
                    headers.setdefault(name, value)
            await send(message)

        return send_with_headers
