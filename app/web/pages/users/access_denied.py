"""Handles users whom the access policy refuses: redirects them to sign in, or shows the ban page."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, FastAPI
from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.users import access_policy
from app.services.users.errors import AccountReason, Banned, NotAdmitted
from app.web.errors import error_response
from app.web.request_context import AnyRequest, RequestContext, current_path, wants_fragment


async def _unless_banned(request_ctx: AnyRequest) -> RequestContext:
    access_policy.refuse_banned(request_ctx.session)
    return request_ctx


UnbannedRequest = Annotated[RequestContext, Depends(_unless_banned)]


async def _require_user(request_ctx: UnbannedRequest) -> RequestContext:
    if request_ctx.user is None:
        raise NotAdmitted(AccountReason.SIGN_IN_FIRST)
    return request_ctx


# Skips the access policy: a guest can reach their own data even if the site now requires accounts.
UserRequest = Annotated[RequestContext, Depends(_require_user)]


async def _access_denied(connection: HTTPConnection, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    request_ctx: RequestContext | None = getattr(connection.state, "request_ctx", None)
    if request_ctx is None or connection.scope["type"] != "http" or wants_fragment(connection):
        return error_response(connection, refusal)
    if isinstance(refusal, Banned):
        return request_ctx.page("users/banned.html", 403, problem=request_ctx.renderer.refusal(refusal), waiting=())
    entry_path = (
        "/welcome"
        if refusal.reason is AccountReason.INVITATION_CODE_REQUIRED
        else "/signup"
        if request_ctx.user
        else "/signin"
    )
    return request_ctx.redirect(f"{entry_path}?{urlencode({'then': current_path(connection)})}")


def add_access_denied_handlers(app: FastAPI) -> None:
    for kind in (Banned, NotAdmitted):
        app.add_exception_handler(kind, _access_denied)
