"""Redirects a link to which a chat app or mail client added the punctuation after it, as in `/rooms/ID).`"""

import unicodedata
from urllib.parse import quote, unquote

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.errors import API_PREFIX
from app.web.request_context import safe_path

_MAX_TRIMMED = 12


class LinkTrimming:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or scope["path"].startswith(API_PREFIX):
            return await self._app(scope, receive, send)
        path, query = _trim(scope["path"]), scope["query_string"].decode("latin-1")
        if not safe_path(path, ""):
            return await self._app(scope, receive, send)
        if path != scope["path"]:
            # No page's path ends in punctuation. Redirect before the access policy, so that signing in leads there.
            return await _redirect(path, query)(scope, receive, send)
        name, equals, value = query.rpartition("=")
        text = unquote(value)
        if _trim(text) == text:
            return await self._app(scope, receive, send)
        # A query may end in punctuation, as a search does, so it is trimmed only if the page is not found.
        not_found = False

        async def send_if_found(message: Message) -> None:
            nonlocal not_found
            not_found = not_found or message.get("status") == 404
            if not not_found:
                await send(message)

        await self._app(scope, receive, send_if_found)
        if not_found:
            return await _redirect(path, name + equals + quote(_trim(text)))(scope, receive, send)
        return None


def _trim(text: str) -> str:
    end = len(text)
    while end > max(0, len(text) - _MAX_TRIMMED) and _is_stray(text[end - 1]):
        end -= 1
    return text[:end]


def _is_stray(character: str) -> bool:
    """Punctuation, a space, an invisible mark or part of an emoji."""
    category = unicodedata.category(character)
    return character != "/" and (category[0] in "PSZM" or category == "Cf" or character.isspace())


def _redirect(path: str, query: str) -> RedirectResponse:
    return RedirectResponse(f"{path}?{query}" if query else path, 303)
