"""The context of a browser's request: its user, session, language and cookies, and helpers for responding."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.domain.catalogue import DEFAULT_GAME
from app.domain.room import User
from app.services.errors import CommonReason, Forbidden
from app.services.rooms import lobby
from app.services.runtime import news
from app.services.runtime.context import AppContext
from app.services.runtime.news import ShownNews
from app.services.tokens import new_token
from app.services.users import access_policy, alerts, devices, guests, sessions
from app.services.users.alerts import ShownAlert
from app.web.assets import library_scripts, page_version
from app.web.cookies import GUEST_COOKIE, SESSION_COOKIE, TICKET_COOKIE, TokenCookies
from app.web.curtain import with_lift
from app.web.games.registry import PRESENTERS
from app.web.i18n.languages import LANGUAGE_COOKIE, LANGUAGES, preferred_language
from app.web.idempotency_keys import add_keys
from app.web.page_user import name_page_user, page_user_of, require_page_user
from app.web.rendering.news import render_news
from app.web.rendering.templates import Renderer, renderer_for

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
    user = request_ctx.user if request_ctx else None
    base_context = {
        "scripts": library_scripts(app_context_of(connection).settings.htmx_source),
        "page_version": page_version(),
        "origin": absolute_url(connection, ""),
        "languages": LANGUAGES,
        "here": current_path(connection),
        "user": user,
        "page_user": page_user_of(user) if request_ctx else "",
        "alerts": request_ctx.alerts if request_ctx else (),
        "waiting": request_ctx and request_ctx.waiting,
        "news": _news_of(request_ctx),
        "user_known": request_ctx is not None,
        "refused": status >= 400,
        "banner": app_context_of(connection).banner.text,
    }
    about = _about_game(connection, context.get("game_id"))
    page = add_keys(renderer_of(connection).page(template, **base_context | about | context))
    return HTMLResponse(name_page_user(page, user) if request_ctx else page, status)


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
    return safe_path("/".join(path.split("/")[:3])) if path.startswith(("/rooms/", "/reset/", "/tournaments/")) else "/"


def safe_path(text: str, default: str = "/") -> str:
    """Accepts only a plain local path, to prevent open redirects."""
    return text if _SAFE_PATH.fullmatch(text) else default


@dataclass
class RequestContext:
    connection: HTTPConnection
    app: AppContext
    renderer: Renderer
    cookies: TokenCookies
    token: str
    # None until the browser has given a name or signed in.
    user: User | None
    session: sessions.UserSession | None = None
    # Loaded only for full pages: the rooms that wait for the user, and their news.
    waiting: Sequence[str] = ()
    news: Sequence[ShownNews] = ()
    alerts: Sequence[ShownAlert] = ()
    should_set_cookie: bool = True
    # False if the session cookie with the shared name may be another site's.
    owns_shared_cookie: bool = False

    @property
    def ip(self) -> str:
        return client_ip(self.connection)

    @property
    def ticket(self) -> str:
        return self.cookies.read(TICKET_COOKIE)

    @property
    def player(self) -> User:
        if self.user is None:
            raise Forbidden(CommonReason.NOT_SEATED)
        return self.user

    @asynccontextmanager
    async def user_with_name(self, name: str) -> AsyncIterator[User]:
        """Yields the user to seat under this name, which is kept only if the block succeeds.

        It becomes the name of a visitor, or of a guest who never chose one. Another guest has it in this room alone.
        """
        if self.user is None:
            naming = guests.provisional_guest(self.app, name, self.token, self.ip)
        elif await self._has_default_name(self.user):
            naming = guests.renaming(self.app, self.user, name)
        else:
            yield guests.named_for_one_room(self.user, name)
            return
        async with naming as user:
            yield user
        self.user = user

    async def _has_default_name(self, user: User) -> bool:
        if user.account or user.name != self.renderer.gettext("Guest"):
            return False
        return not (await devices.borrowing_of(self.app, user)).is_device

    def user_or_new_guest(self, name: str) -> AbstractAsyncContextManager[User]:
        return self.user_with_name(name) if self.user is None else nullcontext(self.user)

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        return self.with_cookie(html_page(self.connection, template, status, **context))

    def redirect(self, path: str) -> Response:
        return self.with_cookie(RedirectResponse(path, 303))

    def with_cookie(self, response: Response) -> Response:
        if self.should_set_cookie:
            self.cookies.set_own(response, SESSION_COOKIE, self.token)
            if self.owns_shared_cookie:
                self.cookies.set_shared(response, SESSION_COOKIE, self.token)
        return response

    def forget_lift(self) -> bool:
        """Returns whether the user had lifted a curtain."""
        if self.user is None or self.user.lift is None:
            return False
        self.user = replace(self.user, lift=None)
        return True

    def switch_user(self, user: User | None, token: str) -> None:
        self.user, self.token, self.should_set_cookie = user, token, True


async def request_context_of(connection: HTTPConnection) -> RequestContext:
    """Builds the context without checking the access policy, for the sign-in pages and for links in mails."""
    ctx, is_get = app_context_of(connection), connection.scope.get("method") == "GET"
    cookies = TokenCookies(connection, await ctx.transports.site_id())
    own, shared = cookies.own(SESSION_COOKIE), cookies.shared(SESSION_COOKIE)
    token, session = await _first_session(ctx, own, shared, cookies.read(GUEST_COOKIE))
    # A browser gets this site's own cookie with its first page, so a post without one carries no other site's token.
    token = token or own or ("" if is_get else shared)
    user = with_lift(connection, session.user) if session else None
    request_ctx = RequestContext(connection, ctx, renderer_of(connection), cookies, token or new_token(), user, session)
    request_ctx.owns_shared_cookie = shared in ("", own, token)
    # Not every GET sets the cookie: a page loading in another tab during a sign-in would restore the old token.
    request_ctx.should_set_cookie = (
        not token or not is_get or (session is not None and sessions.needs_renewal(ctx, session))
    )
    if session is not None and connection.scope["type"] == "http" and not wants_fragment(connection):
        request_ctx.waiting = await lobby.waiting_for(ctx, session.user)
        request_ctx.news = await news.to_show(ctx, session.user)
        request_ctx.alerts = await alerts.unanswered(ctx, session.user)
    connection.state.request_ctx = request_ctx
    if isinstance(connection, Request):
        await require_page_user(connection, user)
    return request_ctx


async def _first_session(ctx: AppContext, *tokens: str) -> tuple[str, sessions.UserSession | None]:
    for token in dict.fromkeys(tokens):
        if session := await sessions.find(ctx, token):
            return token, session
    return "", None


async def admitted_context_of(connection: HTTPConnection) -> RequestContext:
    request_ctx = await request_context_of(connection)
    await access_policy.admit(request_ctx.app, request_ctx.session, request_ctx.ticket)
    return request_ctx


def wants_fragment(connection: HTTPConnection) -> bool:
    return "hx-request" in connection.headers


AnyRequest = Annotated[RequestContext, Depends(request_context_of)]
AdmittedRequest = Annotated[RequestContext, Depends(admitted_context_of)]
