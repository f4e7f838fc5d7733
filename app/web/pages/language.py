"""The language switch."""

import re

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from app.services.errors import NotFound
from app.web.errors import Why
from app.web.languages import LANGUAGE_COOKIE, LANGUAGES
from app.web.visitor import remember

# Only a plain path of ours, so that the link cannot lead to another site.
_OUR_PATH = re.compile(r"(/[a-z0-9]+)+(\?seat=[0-9]+)?")

router = APIRouter()


@router.get("/language/{language}")
async def switch_language(request: Request, language: str, then: str = "/") -> Response:
    if language not in LANGUAGES:
        raise NotFound(Why.NOT_FOUND)
    response = RedirectResponse(then if _OUR_PATH.fullmatch(then) else "/", 303)
    return remember(request, response, LANGUAGE_COOKIE, language)
