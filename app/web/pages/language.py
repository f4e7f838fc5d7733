"""The language switch."""

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from app.services.errors import NotFound
from app.services.notifications import preferences
from app.web.errors import Why
from app.web.languages import LANGUAGE_COOKIE, LANGUAGES
from app.web.visitor import AnyVisitor, our_path, remember

router = APIRouter()


@router.get("/language/{language}")
async def switch_language(visitor: AnyVisitor, language: str, then: str = "/") -> Response:
    if language not in LANGUAGES:
        raise NotFound(Why.NOT_FOUND)
    if visitor.user is not None:
        await preferences.set_language(visitor.site, visitor.user, language)
    response = RedirectResponse(our_path(then), 303)
    return remember(visitor.connection, response, LANGUAGE_COOKIE, language)
