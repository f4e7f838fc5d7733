"""Turns exceptions into responses: problem details for the API, and an error page or a toast for browsers."""

import json
import logging
from collections.abc import Sequence
from http import HTTPStatus

from cachetools import TTLCache
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import HTMLResponse, Response

from app.domain.errors import Conflict, Reason, Refusal, translatable
from app.input_limits import TooLarge
from app.services import errors
from app.services.errors import Fault, Forbidden, NotFound, StorageDown, TooMany, Unauthorized, Unavailable
from app.services.validation import cause_of
from app.web.middleware.tracing import ID_HEADER
from app.web.request_context import RequestContext, html_page, renderer_of

API_PREFIX = "/api/v1"

logger = logging.getLogger(__name__)
_outages_logged: TTLCache[str, bool] = TTLCache(100, ttl=60)


class HttpReason(Reason):
    NOT_FOUND = translatable("There is nothing at this address.")
    METHOD_NOT_ALLOWED = translatable("This address does not take that kind of request.")
    UNREADABLE_BODY = translatable("The request's body could not be read.")
    BODY_NOT_JSON = translatable("The body must be a JSON object, sent as application/json.")
    INVALID_REQUEST = translatable("“{field}” is wrong: {cause}.")
    BAD_FORM = translatable("Part of the form was missing or wrong. Please reload the page and try again.")
    UNREADABLE_FRAME = translatable("The server could not read that message. Please reload the page.")
    WRONG_ORIGIN = translatable("This request came from another site, so it was refused.")
    TOKEN_NEEDED = translatable("Send a valid token, as “Authorization: Bearer TOKEN”.")
    SERVER_ERROR = translatable("Something went wrong on our side. Your games are safe; please try again.")


_STATUSES = {
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


def page_with_error(
    request_ctx: RequestContext, refusal: Refusal | None, template: str, /, **context: object
) -> Response:
    """Renders a form's page. With a refusal, the page has its status, and its message as `problem`."""
    if refusal is None:
        return request_ctx.page(template, problem=None, **context)
    return request_ctx.page(template, status_of(refusal), problem=request_ctx.renderer.refusal(refusal), **context)


def as_refusal(error: Refusal | StorageDown) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if str(error) not in _outages_logged:
        _outages_logged[str(error)] = True
        logger.warning("A request was refused. %s", error.explanation)
    if error.fault is Fault.DAMAGED:
        return Unavailable(errors.CommonReason.DATABASE_DAMAGED)
    return Unavailable(errors.CommonReason.DATABASE_AWAY)


def _wants_json(connection: HTTPConnection) -> bool:
    return bool(connection.scope["path"].startswith(("/api/", "/metrics")) or connection.scope["type"] == "websocket")


def error_response(connection: HTTPConnection, refusal: Refusal, status: int | None = None) -> Response:
    status = status or status_of(refusal)
    renderer = renderer_of(connection)
    if _wants_json(connection):
        problem = {"title": HTTPStatus(status).phrase, "status": status, "code": refusal.reason.code}
        body = json.dumps(problem | {"detail": renderer.refusal(refusal)})
        response = Response(body, status, media_type="application/problem+json")
    elif "hx-request" in connection.headers:
        response = HTMLResponse(renderer.macro("macros.html", "toast", renderer.refusal(refusal)), status)
    else:
        response = html_page(connection, "error.html", status, status=status, problem=renderer.refusal(refusal))
    if status == 401:
        response.headers["www-authenticate"] = "Bearer"
    if status in (429, 503):
        response.headers["retry-after"] = str(refusal.facts.get("seconds", 2))
    return response


async def _handle(connection: HTTPConnection, error: Exception) -> Response:
    match error:
        case Refusal() | StorageDown():
            return error_response(connection, as_refusal(error))
        case HTTPException(__cause__=Refusal() as cause):
            return error_response(connection, cause)
        case HTTPException():
            reason = {404: HttpReason.NOT_FOUND, 405: HttpReason.METHOD_NOT_ALLOWED}.get(
                error.status_code, HttpReason.UNREADABLE_BODY
            )
            response = error_response(connection, Refusal(reason), error.status_code)
            response.headers.update(error.headers or {})
            return response
        case RequestValidationError():
            return error_response(connection, _validation_refusal(connection, error))
        case ClientDisconnect():
            return error_response(connection, Refusal(HttpReason.UNREADABLE_BODY), 400)
    # Starlette sends a 500 from outside all middleware, so the request id has to be added here.
    response = error_response(connection, Refusal(HttpReason.SERVER_ERROR), 500)
    response.headers[ID_HEADER] = connection.scope.get("request_id", "")
    return response


def _validation_refusal(connection: HTTPConnection, error: RequestValidationError) -> Refusal:
    first_error = error.errors()[0]
    if not _wants_json(connection):
        # Field names mean nothing to a browser's user, so the error blames the form or the URL.
        return Refusal(HttpReason.BAD_FORM) if first_error["loc"][0] == "body" else NotFound(HttpReason.NOT_FOUND)
    if first_error["type"] == "json_invalid" or len(first_error["loc"]) < 2:
        return Refusal(HttpReason.BODY_NOT_JSON)
    # A field that may have several types has an error for each. The one that got furthest names the cause.
    same_field = (each for each in error.errors() if each["loc"][:2] == first_error["loc"][:2])
    deepest = max(same_field, key=lambda each: len(_field_path(each["loc"])))
    field = ".".join(_field_path(deepest["loc"]))[:40]
    return Refusal(HttpReason.INVALID_REQUEST, field=field, cause=cause_of(deepest["type"]))


def _field_path(location: Sequence[int | str]) -> list[str]:
    """Leaves out the positions in lists, and the names of types that Pydantic adds for a union."""
    inner = (each for each in location[2:] if isinstance(each, str) and each not in ("str", "int"))
    return [str(location[1]), *(each for each in inner if each.isidentifier() and each.islower())]


def add_error_handlers(app: FastAPI) -> None:
    for kind in (Refusal, StorageDown, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _handle)
