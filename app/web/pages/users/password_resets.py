"""Asking for a reset link, and the page behind it."""

from fastapi import APIRouter
from starlette.background import BackgroundTask
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.users import password_resets
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.forms import FormText
from app.web.pages.users.access_denied import UnbannedRequest
from app.web.pages.users.auth import complete_sign_in
from app.web.request_context import RequestContext

router = APIRouter(prefix="/reset", route_class=DeferredRoute)


@router.get("")
async def request_page(request_ctx: UnbannedRequest, sent: str = "") -> Response:
    return _request_page(request_ctx, sent=bool(sent))


@router.post("")
async def request_link(request_ctx: UnbannedRequest, who: FormText = "") -> Response:
    try:
        await password_resets.allow_request(request_ctx.app, request_ctx.ip)
    except Refusal as refusal:
        return _request_page(request_ctx, refusal, who)
    response = request_ctx.redirect("/reset?sent=1")
    response.background = BackgroundTask(password_resets.send_links, request_ctx.app, who)
    return response


@router.get("/{token}")
async def open_link(request_ctx: UnbannedRequest, token: str) -> Response:
    """Only shows the form, because mail programs fetch the links in a mail."""
    return await _password_page(request_ctx, token)


@router.post("/{token}")
async def set_password(request_ctx: UnbannedRequest, token: str, password: FormText = "") -> Response:
    try:
        signed_in = await password_resets.reset(request_ctx.app, token, password, request_ctx.ip)
    except Refusal as refusal:
        return await _password_page(request_ctx, token, refusal)
    # The link may be opened in someone else's browser, so that browser's guest is not merged.
    return await complete_sign_in(request_ctx, signed_in, "/account?done=password", bring_games=False)


async def _password_page(request_ctx: RequestContext, token: str, refusal: Refusal | None = None) -> Response:
    try:
        owner = await password_resets.owner_of(request_ctx.app, token)
    except Refusal as dead_link:
        return _request_page(request_ctx, dead_link)
    return page_with_error(request_ctx, refusal, "users/new_password.html", owner=owner)


def _request_page(
    request_ctx: RequestContext, refusal: Refusal | None = None, who: str = "", sent: bool = False
) -> Response:
    return page_with_error(
        request_ctx,
        refusal,
        "users/reset_password.html",
        who=who,
        sent=sent,
        mail_on=request_ctx.app.transports.mail_enabled,
    )
