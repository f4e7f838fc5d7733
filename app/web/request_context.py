"""The context of a browser's request: its user, session, language and cookies, and helpers for responding."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.domain.catalogue import DEFAULT_GAME
from app.domain.room import User
from app.services.errors import CommonReason, Forbidden
from app.services.rooms import lobby
from app.services.runtime import news
from app.services.runtime.context import AppContext
from app.services.runtime.news import ShownNews
from app.services.tokens import is_token, new_token
from app.services.users import access_policy, guests, sessions
from app.web.assets import library_scripts, page_version
from app.web.games.registry import PRESENTERS
from app.web.i18n.languages import LANGUAGE_COOKIE, LANGUAGES, preferred_language
from app.web.idempotency_keys import add_keys
from app.web.rendering.news import render_news
from app.web.rendering.templates import Renderer, renderer_for

SESSION_COOKIE = "murano_session"
# Proves that the browser has entered the site's invitation code.
TICKET_COOKIE = "murano_ticket"
# Browsers keep a cookie for at most 400 days. The session cookie is renewed on each day of use.
COOKIE_SECONDS = 400 * 24 * 3600

_SAFE_PATH = re.compile(r"(/|(/[a-z0-9-]+)+)(\?[\w=&%+.-]{1,300})?", re.ASCII)
_FORMS_WITH_A_PAGE = ("/signin", "/signup", "/reset", "/welcome")


def app_context_of(connection: HTTPConnection) -> AppContext:
    ctx: AppContext = connection.app.state.ctx
    return ctx


def client_ip(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def renderer_of(connection: HTTPConnection) -> Renderer:
    chosen = connection.cookies.get(LANGUAGE_COOKIE, "")
    accepted = connection.headers.get("accept-language", "")[:200]
    return renderer_for(chosen if chosen in LANGUAGES else preferred_language(accepted))


def absolute_url(connection: HTTPConnection, path: str) -> str:
    scheme = "https" if connection.url.is_secure else "http"
    return (app_context_of(connection).settings.base_url or f"{scheme}://{connection.url.netloc}") + path


def html_page(connection: HTTPConnection, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    # An error page may be rendered before the request context exists.
    request_ctx: RequestContext | None = getattr(connection.state, "request_ctx", None)
    base_context = {
        "scripts": library_scripts(app_context_of(connection).settings.htmx_source),
        "page_version": page_version(),
        "origin": absolute_url(connection, ""),
        "languages": LANGUAGES,
        "here": current_path(connection),
        "user": request_ctx and request_ctx.user,
        "waiting": request_ctx and request_ctx.waiting,
        "news": _news_of(request_ctx),
        "user_known": request_ctx is not None,
        "refused": status >= 400,
        "banner": app_context_of(connection).banner.text,
    }
    about = _about_game(connection, context.get("game_id"))
    return HTMLResponse(add_keys(renderer_of(connection).page(template, **base_context | about | context)), status)


def _about_game(connection: HTTPConnection, game_id: object) -> dict[str, object]:
    """The title, credits and colours of the page's game: `game_id` if given, or else that of the room in the URL."""
    if game_id is None and (cached := app_context_of(connection).rooms.peek(connection.path_params.get("room_id", ""))):
        game_id = cached.room.setup.game
    renderer, presenter = renderer_of(connection), PRESENTERS.get(str(game_id))
    credited = [presenter] if presenter else PRESENTERS.values()
    return {
        "page_game": presenter and game_id,
        "page_presenter": presenter or PRESENTERS[DEFAULT_GAME],
        "game_summary": presenter and presenter.summary(renderer),
        "credits": [each.credits(renderer) for each in credited],
    }


def _news_of(request_ctx: "RequestContext | None") -> str:
    if request_ctx is None or request_ctx.user is None or (request_ctx.session and request_ctx.session.banned):
        return ""
    return render_news(request_ctx.renderer, request_ctx.news, current_path(request_ctx.connection))


def current_path(connection: HTTPConnection) -> str:
    """The path to return to after switching the language or signing in. A POST maps to the page of its form."""
    path: str = connection.scope["path"]
    if connection.scope.get("method") == "GET":
        query = connection.scope["query_string"].decode("latin-1")
        return safe_path(f"{path}?{query}" if query else path, safe_path(path))
    if path in _FORMS_WITH_A_PAGE:
        return path
    return safe_path("/".join(path.split("/")[:3])) if path.startswith(("/rooms/", "/reset/")) else "/"


def safe_path(text: str, default: str = "/") -> str:
    """Accepts only a plain local path, to prevent open redirects."""
    return text if _SAFE_PATH.fullmatch(text) else default


def set_cookie(connection: HTTPConnection, response: Response, cookie: str, value: str) -> Response:
    """An empty value deletes the cookie."""
    name, seconds = _cookie_name(connection, cookie), COOKIE_SECONDS if value else 0
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=connection.url.is_secure)
    return response


def read_token_cookie(connection: HTTPConnection, cookie: str) -> str:
    """Returns an empty string if the cookie is missing or malformed."""
    token = connection.cookies.get(_cookie_name(connection, cookie), "")
    return token if is_token(token) else ""


def _cookie_name(connection: HTTPConnection, cookie: str) -> str:
    # The `__Host-` prefix stops a sibling host or a plain HTTP response from planting a token.
    return f"__Host-{cookie}" if connection.url.is_secure and cookie != LANGUAGE_COOKIE else cookie


@dataclass
class RequestContext:
    connection: HTTPConnection
    app: AppContext
    renderer: Renderer
    token: str
    # None until the browser has given a name or signed in.
    user: User | None
    session: sessions.UserSession | None = None
    # Loaded only for full pages: the rooms that wait for the user, and their news.
    waiting: Sequence[str] = ()
    news: Sequence[ShownNews] = ()
    should_set_cookie: bool = True

    @property
    def ip(self) -> str:
        return client_ip(self.connection)

    @property
    def ticket(self) -> str:
        return read_token_cookie(self.connection, TICKET_COOKIE)

    @property
    def player(self) -> User:
        if self.user is None:
            raise Forbidden(CommonReason.NOT_SEATED)
        return self.user

    @asynccontextmanager
    async def user_with_name(self, name: str) -> AsyncIterator[User]:
        """Creates a guest with this name, or renames the current guest. The name is kept only if the block succeeds."""
        if self.user is None:
            naming = guests.provisional_guest(self.app, name, self.token, self.ip)
        else:
            # An account's name is its login, so only the account page may change it.
            naming = guests.renaming(self.app, self.user, self.user.name if self.user.account else name)
        async with naming as user:
            yield user
        self.user = user

    def user_or_new_guest(self, name: str) -> AbstractAsyncContextManager[User]:
        return self.user_with_name(name) if self.user is None else nullcontext(self.user)

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        return self.with_cookie(html_page(self.connection, template, status, **context))

    def redirect(self, path: str) -> Response:
        return self.with_cookie(RedirectResponse(path, 303))

    def with_cookie(self, response: Response) -> Response:
        return set_cookie(self.connection, response, SESSION_COOKIE, self.token) if self.should_set_cookie else response

    def switch_user(self, user: User | None, token: str) -> None:
        self.user, self.token, self.should_set_cookie = user, token, True


async def request_context_of(connection: HTTPConnection) -> RequestContext:
    """Builds the context without checking the access policy, for the sign-in pages and for links in mails."""
    ctx, token = app_context_of(connection), read_token_cookie(connection, SESSION_COOKIE)
    session = await sessions.find(ctx, token)
    request_ctx = RequestContext(
        connection, ctx, renderer_of(connection), token or new_token(), session.user if session else None
    )
    request_ctx.session = session
    # Not every GET sets the cookie: a page loading in another tab during a sign-in would restore the old token.
    is_get = connection.scope.get("method") == "GET"
    request_ctx.should_set_cookie = (
        not token or not is_get or (session is not None and sessions.needs_renewal(ctx, session))
    )
    if session is not None and connection.scope["type"] == "http" and not wants_fragment(connection):
        request_ctx.waiting = await lobby.waiting_for(ctx, session.user)
        request_ctx.news = await news.to_show(ctx, session.user)
    connection.state.request_ctx = request_ctx
    return request_ctx


async def admitted_context_of(connection: HTTPConnection) -> RequestContext:
    request_ctx = await request_context_of(connection)
    await access_policy.admit(request_ctx.app, request_ctx.session, request_ctx.ticket)
    return request_ctx


def wants_fragment(connection: HTTPConnection) -> bool:
    return "hx-request" in connection.headers


AnyRequest = Annotated[RequestContext, Depends(request_context_of)]
AdmittedRequest = Annotated[RequestContext, Depends(admitted_context_of)]
