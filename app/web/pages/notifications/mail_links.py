"""The pages behind the links in mails. Mail scanners fetch every link, so a GET only asks and a POST acts."""

from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response

from app.services.notifications import mail_addresses
from app.services.rooms import viewing
from app.services.users import email_login
from app.web.deferred_route import DeferredRoute
from app.web.request_context import AnyRequest, html_page

router = APIRouter(route_class=DeferredRoute)


@router.get("/notices/confirm/{token}")
async def ask_to_confirm(request_ctx: AnyRequest, token: str) -> Response:
    return request_ctx.page(
        "notifications/confirm_email.html", request=await mail_addresses.request_for(request_ctx.app, token), done=False
    )


@router.post("/notices/confirm/{token}")
async def confirm(request_ctx: AnyRequest, token: str) -> Response:
    return request_ctx.page(
        "notifications/confirm_email.html", request=await mail_addresses.confirm(request_ctx.app, token), done=True
    )


@router.get("/notices/unsubscribe/{token}")
async def ask_to_unsubscribe(request_ctx: AnyRequest, token: str) -> Response:
    return request_ctx.page(
        "notifications/unsubscribe.html", address=await mail_addresses.subscriber(request_ctx.app, token), done=False
    )


@router.post("/notices/unsubscribe/{token}")
async def unsubscribe(request_ctx: AnyRequest, token: str) -> Response:
    """Also serves RFC 8058's one-click unsubscribe, which forbids a redirect.

    It sets no cookie: a cross-site POST carries none, and a new one would replace the user's session.
    """
    address = await mail_addresses.unsubscribe(request_ctx.app, token)
    return html_page(request_ctx.connection, "notifications/unsubscribe.html", address=address, done=True)


@router.get("/rooms/{room_id}/return/{token}")
async def open_return_link(request_ctx: AnyRequest, room_id: str, token: str) -> Response:
    room_url, ctx = f"/rooms/{quote(room_id)}", request_ctx.app
    invitee = await email_login.invitee(ctx, room_id, token)
    if invitee is not None and (request_ctx.user is None or request_ctx.user.id != invitee.id):
        if invitee.account and not (request_ctx.user and request_ctx.user.account):
            return request_ctx.redirect(f"/signin?then={room_url}")
        return request_ctx.page("notifications/invited_elsewhere.html", invitee=invitee, room_url=room_url)
    owner = await email_login.seat_owner(ctx, room_id, token)
    if owner is None or (await viewing.get_view(ctx, request_ctx.user, room_id)).viewer.seats:
        return request_ctx.redirect(room_url)
    if owner.account:
        return request_ctx.redirect(f"/signin?then={room_url}")
    return request_ctx.page("notifications/email_login.html", owner=owner, room_url=room_url, done=False)


@router.post("/rooms/{room_id}/return/{token}")
async def mail_private_link(request_ctx: AnyRequest, room_id: str, token: str) -> Response:
    await email_login.mail_private_link(request_ctx.app, room_id, token)
    return request_ctx.page("notifications/email_login.html", done=True)
