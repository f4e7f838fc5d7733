"""The banner, who is let in, and the notices that fail."""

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
from app.web.admin.responses import back_to, page_with
from app.web.forms import FormText
from app.web.notifications.labels import CHANNELS
from app.web.request_context import RequestContext, absolute_url

_DONE = "/admin/site?done=1"
_NOTIFICATIONS_SHOWN = 50

router = APIRouter()


@router.get("/site")
async def show_site(visitor: AdminRequest, done: bool = False) -> Response:
    return await _site_page(visitor, done=done)


@router.post("/site/banner")
async def set_banner(visitor: AdminRequest, text: FormText = "") -> Response:
    try:
        await site_settings.set_banner(visitor.site, visitor.player, text)
    except Refusal as refusal:
        return await _site_page(visitor, refusal, typed_banner=text)
    return visitor.redirect(_DONE)


@router.post("/site/admission")
async def set_admission(
    visitor: AdminRequest, accounts_required: Annotated[bool, Form()] = False, code: FormText = ""
) -> Response:
    wanted = AccessSettings(accounts_required, code)
    try:
        await site_settings.set_access(visitor.site, visitor.player, wanted)
    except Refusal as refusal:
        return await _site_page(visitor, refusal, typed_switches=wanted)
    return visitor.redirect(_DONE)


@router.post("/notices/{notice_id}/retry")
async def retry_notice(visitor: AdminRequest, notice_id: str, then: FormText = "") -> Response:
    try:
        await site_settings.retry_notification(visitor.site, visitor.player, notice_id)
    except Refusal as refusal:
        return await _site_page(visitor, refusal)
    return visitor.redirect(back_to(then, _DONE))


async def _site_page(
    visitor: RequestContext,
    refusal: Refusal | None = None,
    typed_banner: str | None = None,
    typed_switches: AccessSettings | None = None,
    done: bool = False,
) -> Response:
    site = visitor.site
    await site.banner.refresh()
    switches = await access_policy.get_settings(site)
    code = switches.invitation_code
    return page_with(
        visitor,
        refusal,
        "admin/site_settings.html",
        done=done,
        banner_text=site.banner.text if typed_banner is None else typed_banner,
        has_banner=bool(site.banner.text),
        longest=site_settings.MAX_BANNER_LENGTH,
        switches=typed_switches or switches,
        invitation=code and absolute_url(visitor.connection, f"/welcome?{urlencode({'code': code})}"),
        failing=await outbox_status.failing(site, _NOTIFICATIONS_SHOWN),
        word=visitor.voice.refusal,
        channels={channel: visitor.voice.gettext(name) for channel, name in CHANNELS.items()},
    )
