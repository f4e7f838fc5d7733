"""The language switch."""

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from app.services.errors import NotFound
from app.services.notifications import preferences
from app.web.cookies import set_cookie
from app.web.deferred_route import DeferredRoute
from app.web.errors import HttpReason
from app.web.i18n.languages import LANGUAGE_COOKIE, LANGUAGES
from app.web.request_context import AnyRequest, safe_path

router = APIRouter(route_class=DeferredRoute)


@router.get("/language/{language}")
async def switch_language(request_ctx: AnyRequest, language: str, then: str = "/") -> Response:
    if language not in LANGUAGES:
        raise NotFound(HttpReason.NOT_FOUND)
    if request_ctx.user is not None:
        await preferences.follow_page_language(
            request_ctx.app, request_ctx.user, request_ctx.renderer.language, language
        )
    response = RedirectResponse(safe_path(then), 303)
    return set_cookie(request_ctx.connection, response, LANGUAGE_COOKIE, language)
