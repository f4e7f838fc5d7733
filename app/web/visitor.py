"""Who is at the other end of a browser's request."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.domain.room import User
from app.services import guests
from app.services.errors import Forbidden, Why
from app.services.site import Site
from app.services.tokens import is_token, new_token
from app.web.assets import library_scripts
from app.web.languages import LANGUAGE_COOKIE, LANGUAGES, preferred_language, voice_for
from app.web.voice import Voice

SESSION_COOKIE = "murano_session"
# The longest that browsers keep a cookie. Each page view starts it again.
COOKIE_SECONDS = 400 * 24 * 3600


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def voice_of(connection: HTTPConnection) -> Voice:
    chosen = connection.cookies.get(LANGUAGE_COOKIE, "")
    wished = connection.headers.get("accept-language", "")[:200]
    return voice_for(chosen if chosen in LANGUAGES else preferred_language(wished))


def absolute_url(connection: HTTPConnection, path: str) -> str:
    scheme = "https" if connection.url.is_secure else "http"
    return (site_of(connection).settings.base_url or f"{scheme}://{connection.url.netloc}") + path


def html_page(connection: HTTPConnection, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    scripts = library_scripts(site_of(connection).settings.htmx_source)
    frame = {"scripts": scripts, "origin": absolute_url(connection, ""), "languages": LANGUAGES}
    return HTMLResponse(voice_of(connection).page(template, here=_here(connection), **frame, **context), status)


def _here(connection: HTTPConnection) -> str:
    """Where to come back to after switching the language: the answer to a post has no address of its own."""
    path: str = connection.scope["path"]
    if connection.scope.get("method") == "GET":
        # Through whose eyes a history is shown.
        seat = connection.query_params.get("seat", "")
        return f"{path}?seat={seat}" if seat.isascii() and seat.isdigit() else path
    return "/".join(path.split("/")[:3]) if path.startswith("/rooms/") else "/"


def remember(connection: HTTPConnection, response: Response, cookie: str, value: str) -> Response:
    response.set_cookie(cookie, value, COOKIE_SECONDS, httponly=True, samesite="lax", secure=connection.url.is_secure)
    return response


@dataclass
class Visitor:
    connection: HTTPConnection
    site: Site
    voice: Voice
    token: str
    # None until they have given a name.
    user: User | None

    @property
    def player(self) -> User:
        if self.user is None:
            raise Forbidden(Why.NOT_SEATED)
        return self.user

    @asynccontextmanager
    async def named(self, name: str) -> AsyncIterator[User]:
        """For a request that brings a name, which holds only if the request is not refused."""
        if self.user is None:
            naming = guests.arriving(self.site, name, self.token, address_of(self.connection))
        else:
            naming = guests.renaming(self.site, self.user, name)
        async with naming as user:
            yield user
        self.user = user

    def known_or_named(self, name: str) -> AbstractAsyncContextManager[User]:
        return self.named(name) if self.user is None else nullcontext(self.user)

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        return self.with_cookie(html_page(self.connection, template, status, user=self.user, **context))

    def redirect(self, path: str) -> Response:
        return self.with_cookie(RedirectResponse(path, 303))

    def with_cookie(self, response: Response) -> Response:
        return remember(self.connection, response, SESSION_COOKIE, self.token)


async def visitor_of(connection: HTTPConnection) -> Visitor:
    site, token = site_of(connection), connection.cookies.get(SESSION_COOKIE, "")
    if not is_token(token):
        return Visitor(connection, site, voice_of(connection), new_token(), None)
    return Visitor(connection, site, voice_of(connection), token, await guests.user_for(site, token))


def wants_fragment(request: Request) -> bool:
    return "hx-request" in request.headers


CurrentVisitor = Annotated[Visitor, Depends(visitor_of)]
