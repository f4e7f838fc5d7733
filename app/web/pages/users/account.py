"""The account page: name, password, devices and personal data."""

import json
from collections.abc import Awaitable, Callable

from fastapi import APIRouter
from fastapi.encoders import jsonable_encoder
from starlette.responses import Response

from app.domain.errors import Invalid, Refusal
from app.services.notifications import mail_addresses
from app.services.users import accounts, alerts, devices, guests, members, personal_data, profiles, sessions
from app.services.users.alerts import AlertKind
from app.services.users.errors import AccountReason
from app.web.deferred_route import DeferredRoute
from app.web.downloads import attachment
from app.web.errors import status_of
from app.web.forms import FormText
from app.web.pages.users.access_denied import UserRequest
from app.web.pages.users.auth import complete_sign_out, switch_session
from app.web.request_context import RequestContext, safe_path

router = APIRouter(prefix="/account", route_class=DeferredRoute)


@router.get("")
async def show_account(request_ctx: UserRequest, done: str = "") -> Response:
    return await _page(request_ctx, done=done)


@router.post("/name")
async def rename(request_ctx: UserRequest, name: FormText = "") -> Response:
    async def respond() -> Response:
        await guests.rename(request_ctx.app, request_ctx.player, name)
        return request_ctx.redirect("/account?done=name")

    return await _respond_or_show_error(request_ctx, "name", respond, name)


@router.post("/password")
async def change_password(request_ctx: UserRequest, present: FormText = "", password: FormText = "") -> Response:
    async def respond() -> Response:
        ctx, user = request_ctx.app, request_ctx.player
        signed_in = await accounts.change_password(ctx, user, present, password, request_ctx.ip, request_ctx.token)
        await switch_session(request_ctx, signed_in)
        return request_ctx.redirect("/account?done=password")

    return await _respond_or_show_error(request_ctx, "password", respond)


@router.post("/everywhere")
async def sign_out_everywhere(request_ctx: UserRequest) -> Response:
    await sessions.sign_out_everywhere(request_ctx.app, request_ctx.player)
    return complete_sign_out(request_ctx, "/signin?done=everywhere")


@router.post("/privacy")
async def set_privacy(request_ctx: UserRequest, private: FormText = "") -> Response:
    await profiles.set_private(request_ctx.app, request_ctx.player, private == "true")
    return request_ctx.redirect("/account#privacy")


@router.post("/unblock")
async def unblock(request_ctx: UserRequest, player: FormText = "") -> Response:
    await members.unblock(request_ctx.app, request_ctx.player, player)
    return request_ctx.redirect("/account")


@router.get("/export")
async def export(request_ctx: UserRequest) -> Response:
    data = jsonable_encoder(await personal_data.export(request_ctx.app, request_ctx.player))
    return Response(
        json.dumps(data, ensure_ascii=False, indent=2),
        headers=attachment("murano-my-data.json"),
        media_type="application/json",
    )


@router.post("/delete")
async def delete(request_ctx: UserRequest, password: FormText = "", sure: FormText = "") -> Response:
    async def respond() -> Response:
        if not sure:
            raise Invalid(AccountReason.NOT_SURE)
        await personal_data.delete(request_ctx.app, request_ctx.player, password, request_ctx.ip)
        return complete_sign_out(request_ctx, "/signin?done=deleted")

    return await _respond_or_show_error(request_ctx, "delete", respond)


@router.post("/forget")
async def forget_device(request_ctx: UserRequest) -> Response:
    await personal_data.forget_device(request_ctx.app, request_ctx.player)
    return complete_sign_out(request_ctx, "/signin?done=forgotten")


@router.get("/alerts")
async def show_alerts(request_ctx: UserRequest, then: str = "/") -> Response:
    if not request_ctx.alerts:
        return request_ctx.redirect(safe_path(then))
    return request_ctx.page("users/alerts.html", here=safe_path(then))


@router.post("/alerts/{kind}/dismiss")
async def dismiss_alert(request_ctx: UserRequest, kind: AlertKind, then: FormText = "/") -> Response:
    await alerts.dismiss(request_ctx.app, request_ctx.player, kind)
    return request_ctx.redirect(safe_path(then))


@router.post("/alerts/address/accept")
async def accept_address(request_ctx: UserRequest, then: FormText = "/") -> Response:
    await alerts.accept_address(request_ctx.app, request_ctx.player, request_ctx.renderer.language)
    return request_ctx.redirect(safe_path(then))


async def _respond_or_show_error(
    request_ctx: RequestContext, form: str, respond: Callable[[], Awaitable[Response]], name: str | None = None
) -> Response:
    try:
        return await respond()
    except Refusal as refusal:
        return await _page(request_ctx, status_of(refusal), {form: request_ctx.renderer.refusal(refusal)}, name)


async def _page(
    request_ctx: RequestContext,
    status: int = 200,
    problems: dict[str, str] | None = None,
    name: str | None = None,
    done: str = "",
) -> Response:
    ctx, user = request_ctx.app, request_ctx.player
    return request_ctx.page(
        "users/account.html",
        status,
        here="/account",
        problems=problems or {},
        done=done,
        typed_name=user.name if name is None else name,
        borrowing=await devices.borrowing_of(ctx, user),
        mail_on=ctx.transports.mail_enabled,
        email=await mail_addresses.get(ctx, user),
        private=(await profiles.get(ctx, user.id)).private,
        blocked=await members.blocked_by(ctx, user),
    )
