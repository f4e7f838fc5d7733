"""The reader's own page: name, password, devices and data."""

import json
from collections.abc import Awaitable, Callable

from fastapi import APIRouter
from fastapi.encoders import jsonable_encoder
from starlette.responses import Response

from app.domain.errors import Invalid, Refusal
from app.services.notifications import mail_addresses
from app.services.rooms import invitations
from app.services.users import accounts, guests, personal_data, sessions
from app.services.users.errors import AccountReason
from app.web.errors import status_of
from app.web.forms import FormText
from app.web.pages.users.access_denied import UserRequest
from app.web.pages.users.auth import complete_sign_out, switch_session
from app.web.request_context import RequestContext

router = APIRouter(prefix="/account")


@router.get("")
async def show_account(visitor: UserRequest, done: str = "") -> Response:
    return await _page(visitor, done=done)


@router.post("/name")
async def rename(visitor: UserRequest, name: FormText = "") -> Response:
    async def respond() -> Response:
        await guests.rename(visitor.site, visitor.player, name)
        return visitor.redirect("/account?done=name")

    return await _unless_refused(visitor, "name", respond, name)


@router.post("/password")
async def change_password(visitor: UserRequest, present: FormText = "", password: FormText = "") -> Response:
    async def respond() -> Response:
        site, user = visitor.site, visitor.player
        signed_in = await accounts.change_password(site, user, present, password, visitor.address, visitor.token)
        await switch_session(visitor, signed_in)
        return visitor.redirect("/account?done=password")

    return await _unless_refused(visitor, "password", respond)


@router.post("/everywhere")
async def sign_out_everywhere(visitor: UserRequest) -> Response:
    await sessions.sign_out_everywhere(visitor.site, visitor.player)
    return complete_sign_out(visitor, "/signin?done=everywhere")


@router.post("/unblock")
async def unblock(visitor: UserRequest, player: FormText = "") -> Response:
    await invitations.unblock(visitor.site, visitor.player, player)
    return visitor.redirect("/account")


@router.get("/export")
async def export(visitor: UserRequest) -> Response:
    data = jsonable_encoder(await personal_data.export(visitor.site, visitor.player))
    headers = {"content-disposition": 'attachment; filename="murano-my-data.json"'}
    return Response(json.dumps(data, ensure_ascii=False, indent=2), headers=headers, media_type="application/json")


@router.post("/delete")
async def delete(visitor: UserRequest, password: FormText = "", sure: FormText = "") -> Response:
    async def respond() -> Response:
        if not sure:
            raise Invalid(AccountReason.NOT_SURE)
        await personal_data.delete(visitor.site, visitor.player, password, visitor.address)
        return complete_sign_out(visitor, "/signin?done=deleted")

    return await _unless_refused(visitor, "delete", respond)


async def _unless_refused(
    visitor: RequestContext, form: str, respond: Callable[[], Awaitable[Response]], name: str | None = None
) -> Response:
    try:
        return await respond()
    except Refusal as refusal:
        return await _page(visitor, status_of(refusal), {form: visitor.voice.refusal(refusal)}, name)


async def _page(
    visitor: RequestContext,
    status: int = 200,
    problems: dict[str, str] | None = None,
    name: str | None = None,
    done: str = "",
) -> Response:
    site, user = visitor.site, visitor.player
    return visitor.page(
        "users/account.html",
        status,
        here="/account",
        problems=problems or {},
        done=done,
        typed_name=user.name if name is None else name,
        mail_on=site.post.mail_is_on,
        email=await mail_addresses.get(site, user),
        blocked=await invitations.blocked_by(site, user),
    )
