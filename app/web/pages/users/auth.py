"""Signing up, in and out, and giving the invitation code."""

from typing import Annotated

from fastapi import APIRouter, Form
from pydantic import BaseModel
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.notifications import mail_addresses, subscriptions
from app.services.tokens import new_token
from app.services.users import access_policy, accounts, guest_merge, guests, sessions
from app.services.users.errors import NotAdmitted
from app.services.users.sessions import SignedIn
from app.web.errors import status_of
from app.web.pages.users.access_denied import UnbannedRequest
from app.web.request_context import TICKET_COOKIE, AnyRequest, RequestContext, read_token_cookie, safe_path, set_cookie

# The token of a guest whose games stayed behind at a sign-in. Signing out brings them back.
GUEST_COOKIE = "murano_guest"

router = APIRouter()


class AuthForm(BaseModel):
    name: str = ""
    password: str = ""
    email: str = ""
    zone: str = ""
    code: str = ""
    leave_games: bool = False
    then: str = "/"
    # What brought them here.
    done: str = ""


@router.get("/signin")
async def sign_in_page(visitor: UnbannedRequest, then: str = "/", done: str = "") -> Response:
    return await _page_unless_signed_in(visitor, "sign_in", AuthForm(then=then, done=done))


@router.post("/signin")
async def sign_in(visitor: UnbannedRequest, form: Annotated[AuthForm, Form()]) -> Response:
    try:
        signed_in = await accounts.sign_in(visitor.site, form.name, form.password, visitor.address)
    except Refusal as refusal:
        return await _page(visitor, "sign_in", form, refusal)
    return await complete_sign_in(visitor, signed_in, safe_path(form.then), bring_games=not form.leave_games)


@router.get("/signup")
async def sign_up_page(visitor: UnbannedRequest, then: str = "/") -> Response:
    return await _page_unless_signed_in(
        visitor, "sign_up", AuthForm(name=visitor.user.name if visitor.user else "", then=then)
    )


@router.post("/signup")
async def sign_up(visitor: UnbannedRequest, form: Annotated[AuthForm, Form()]) -> Response:
    site = visitor.site
    try:
        email = form.email.strip() and mail_addresses.clean_address(form.email)
        ticket = await access_policy.ticket_for(site, form.code, visitor.address) or visitor.ticket
        signed_in = await accounts.sign_up(site, visitor.user, form.name, form.password, visitor.address, ticket)
    except Refusal as refusal:
        return await _page(visitor, "sign_up", form, refusal)
    await switch_session(visitor, signed_in)
    if email:
        try:
            await mail_addresses.change(site, signed_in.user, email, visitor.voice.language, form.zone)
        except Refusal:
            return visitor.redirect("/account?done=no-mail")
        return visitor.redirect(safe_path(form.then) if form.then != "/" else "/account")
    return visitor.redirect(safe_path(form.then))


@router.post("/signout")
async def sign_out(visitor: AnyRequest) -> Response:
    # A guest would lose their games by it.
    if visitor.user is None or not visitor.user.account:
        return visitor.redirect("/")
    await sessions.sign_out(visitor.site, visitor.user, visitor.token)
    return complete_sign_out(visitor, "/")


@router.get("/welcome")
async def welcome_page(visitor: UnbannedRequest, then: str = "/", code: str = "") -> Response:
    if visitor.user is not None or not await _needs_code(visitor):
        return visitor.redirect(safe_path(then))
    return await _page(visitor, "welcome", AuthForm(code=code, then=then))


@router.post("/welcome")
async def give_code(visitor: UnbannedRequest, form: Annotated[AuthForm, Form()]) -> Response:
    try:
        ticket = await access_policy.ticket_for(visitor.site, form.code, visitor.address)
    except Refusal as refusal:
        return await _page(visitor, "welcome", form, refusal)
    return set_cookie(
        visitor.connection, visitor.redirect(safe_path(form.then)), TICKET_COOKIE, ticket or visitor.ticket
    )


async def complete_sign_in(visitor: RequestContext, signed_in: SignedIn, then: str, bring_games: bool) -> Response:
    """Whoever the browser was before is signed out or, if a guest, handed over or kept for later."""
    site, before, token = visitor.site, visitor.user, visitor.token
    if before is not None and before.account:
        await sessions.sign_out(site, before, token)
    elif before is not None and bring_games:
        await guest_merge.merge_guest(site, before, signed_in.user)
    await switch_session(visitor, signed_in)
    if await guests.user_by_token(site, token) is None:
        return visitor.redirect(then)
    response = visitor.redirect("/account?done=games-kept" if bring_games else then)
    return set_cookie(visitor.connection, response, GUEST_COOKIE, token)


async def switch_session(visitor: RequestContext, signed_in: SignedIn) -> None:
    await subscriptions.move_to_session(visitor.site, signed_in.user.id, visitor.token, signed_in.token)
    visitor.become(*signed_in)


def complete_sign_out(visitor: RequestContext, then: str) -> Response:
    """Once the browser's session has ended."""
    visitor.become(None, read_token_cookie(visitor.connection, GUEST_COOKIE) or new_token())
    return set_cookie(visitor.connection, visitor.redirect(then), GUEST_COOKIE, "")


async def _page_unless_signed_in(visitor: RequestContext, template: str, form: AuthForm) -> Response:
    if visitor.user is not None and visitor.user.account:
        return visitor.redirect(safe_path(form.then))
    return await _page(visitor, template, form)


async def _page(visitor: RequestContext, template: str, form: AuthForm, refusal: Refusal | None = None) -> Response:
    site, user = visitor.site, visitor.user
    return visitor.page(
        f"users/{template}.html",
        status_of(refusal) if refusal else 200,
        problem=refusal and visitor.voice.refusal(refusal),
        form=form.model_copy(update={"then": safe_path(form.then), "password": ""}),
        accounts_required=(await access_policy.get_settings(site)).accounts_required,
        code_needed=user is None and await _needs_code(visitor),
        guest_games=await guest_merge.count_games(site, user) if user and not user.account else 0,
        mail_on=site.post.mail_is_on,
    )


async def _needs_code(visitor: RequestContext) -> bool:
    try:
        await access_policy.admit_to_sign_up(visitor.site, visitor.ticket)
    except NotAdmitted:
        return True
    return False
