"""The site settings page: the banner, the access policy and failing notifications."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.admin import site_settings
from app.services.notifications import outbox_status
from app.services.users import access_policy
from app.services.users.access_policy import AccessSettings
from app.web.admin.auth import AdminRequest
from app.web.admin.redirects import safe_redirect_path
from app.web.errors import page_with_error
from app.web.forms import FormText, Unchanged
from app.web.notifications.labels import CHANNELS
from app.web.request_context import RequestContext, absolute_url

_DONE = "/admin/site?done=1"
_NOTIFICATIONS_SHOWN = 50

router = APIRouter()


@router.get("/site")
async def show_site(request_ctx: AdminRequest, done: bool = False) -> Response:
    return await _site_page(request_ctx, done=done)


@router.post("/site/banner")
async def set_banner(request_ctx: AdminRequest, text: FormText = "") -> Response:
    try:
        await site_settings.set_banner(request_ctx.app, request_ctx.player, text)
    except Refusal as refusal:
        return await _site_page(request_ctx, refusal, submitted_banner=text)
    return request_ctx.redirect(_DONE)


@router.post("/site/admission")
async def set_access(
    request_ctx: AdminRequest,
    unchanged: Unchanged,
    accounts_required: Annotated[bool, Form()] = False,
    code: FormText = "",
) -> Response:
    stored = await access_policy.get_settings(request_ctx.app)
    wanted = AccessSettings(
        stored.accounts_required if "accounts_required" in unchanged.names else accounts_required,
        stored.invitation_code if "code" in unchanged.names else code,
    )
    try:
        await site_settings.set_access(request_ctx.app, request_ctx.player, wanted)
    except Refusal as refusal:
        return await _site_page(request_ctx, refusal, submitted_access=wanted)
    return request_ctx.redirect(_DONE)


@router.post("/notices/{notice_id}/retry")
async def retry_notification(request_ctx: AdminRequest, notice_id: str, then: FormText = "") -> Response:
    try:
        await site_settings.retry_notification(request_ctx.app, request_ctx.player, notice_id)
    except Refusal as refusal:
        return await _site_page(request_ctx, refusal)
    return request_ctx.redirect(safe_redirect_path(then, _DONE))


async def _site_page(
    request_ctx: RequestContext,
    refusal: Refusal | None = None,
    submitted_banner: str | None = None,
    submitted_access: AccessSettings | None = None,
    done: bool = False,
) -> Response:
    ctx = request_ctx.app
    await ctx.banner.refresh()
    access = await access_policy.get_settings(ctx)
    code = access.invitation_code
    return page_with_error(
        request_ctx,
        refusal,
        "admin/site_settings.html",
        done=done,
        banner_text=ctx.banner.text if submitted_banner is None else submitted_banner,
        has_banner=bool(ctx.banner.text),
        longest=site_settings.MAX_BANNER_LENGTH,
        access=submitted_access or access,
        invitation=code and absolute_url(request_ctx.connection, f"/welcome?{urlencode({'code': code})}"),
        failing=await outbox_status.failing(ctx, _NOTIFICATIONS_SHOWN),
        refusal_text=request_ctx.renderer.refusal,
        channels={channel: request_ctx.renderer.gettext(name) for channel, name in CHANNELS.items()},
    )
