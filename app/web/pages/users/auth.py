"""Signing up, in and out, and giving the invitation code."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form
from pydantic import BaseModel
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.notifications import mail_addresses, subscriptions
from app.services.tokens import new_token
from app.services.users import access_policy, accounts, alerts, devices, guest_merge, guests, sessions
from app.services.users.errors import NotAdmitted
from app.services.users.sessions import SignedIn
from app.web.cookies import GUEST_COOKIE, TICKET_COOKIE
from app.web.deferred_route import DeferredRoute
from app.web.errors import page_with_error
from app.web.pages.users.access_denied import UnbannedRequest
from app.web.request_context import AnyRequest, RequestContext, safe_path

router = APIRouter(route_class=DeferredRoute)


class AuthForm(BaseModel):
    name: str = ""
    password: str = ""
    email: str = ""
    zone: str = ""
    code: str = ""
    leave_games: bool = False
    # Confirms that a device which borrows a seat wants an account apart from that seat's player.
    separate: bool = False
    then: str = "/"
    # The action that redirected here, such as `deleted`, for the page to confirm.
    done: str = ""


@router.get("/signin")
async def sign_in_page(request_ctx: UnbannedRequest, then: str = "/", done: str = "") -> Response:
    return await _page_unless_signed_in(request_ctx, "sign_in", AuthForm(then=then, done=done))


@router.post("/signin")
async def sign_in(request_ctx: UnbannedRequest, form: Annotated[AuthForm, Form()]) -> Response:
    try:
        signed_in = await accounts.sign_in(request_ctx.app, form.name, form.password, request_ctx.ip)
    except Refusal as refusal:
        return await _page(request_ctx, "sign_in", form, refusal)
    return await complete_sign_in(request_ctx, signed_in, safe_path(form.then), bring_games=not form.leave_games)


@router.get("/signup")
async def sign_up_page(request_ctx: UnbannedRequest, then: str = "/") -> Response:
    return await _page_unless_signed_in(
        request_ctx, "sign_up", AuthForm(name=request_ctx.user.name if request_ctx.user else "", then=then)
    )


@router.post("/signup")
async def sign_up(request_ctx: UnbannedRequest, form: Annotated[AuthForm, Form()]) -> Response:
    ctx = request_ctx.app
    try:
        email = form.email.strip() and mail_addresses.clean_address(form.email)
        ticket = await access_policy.ticket_for(ctx, form.code, request_ctx.ip) or request_ctx.ticket
        signed_in = await accounts.sign_up(
            ctx, request_ctx.user, form.name, form.password, request_ctx.ip, ticket, form.separate
        )
    except Refusal as refusal:
        return await _page(request_ctx, "sign_up", form, refusal)
    await switch_session(request_ctx, signed_in)
    if email:
        try:
            await mail_addresses.change(ctx, signed_in.user, email, request_ctx.renderer.language, form.zone)
        except Refusal:
            return request_ctx.redirect("/account?done=no-mail")
        return request_ctx.redirect(safe_path(form.then) if form.then != "/" else "/account")
    return request_ctx.redirect(safe_path(form.then))


@router.post("/signout")
async def sign_out(request_ctx: AnyRequest) -> Response:
    # A guest cannot sign in again, so signing out would lose their games.
    if request_ctx.user is None or not request_ctx.user.account:
        return request_ctx.redirect("/")
    await sessions.sign_out(request_ctx.app, request_ctx.user, request_ctx.token)
    return complete_sign_out(request_ctx, "/")


@router.get("/welcome")
async def welcome_page(request_ctx: UnbannedRequest, then: str = "/", code: str = "") -> Response:
    if request_ctx.user is not None or not await _needs_code(request_ctx):
        return request_ctx.redirect(safe_path(then))
    return await _page(request_ctx, "welcome", AuthForm(code=code, then=then))


@router.post("/welcome")
async def give_code(request_ctx: UnbannedRequest, form: Annotated[AuthForm, Form()]) -> Response:
    try:
        ticket = await access_policy.ticket_for(request_ctx.app, form.code, request_ctx.ip)
    except Refusal as refusal:
        return await _page(request_ctx, "welcome", form, refusal)
    response = request_ctx.redirect(safe_path(form.then))
    return request_ctx.cookies.set_own(response, TICKET_COOKIE, ticket) if ticket else response


async def complete_sign_in(request_ctx: RequestContext, signed_in: SignedIn, then: str, bring_games: bool) -> Response:
    """Switches the browser to the new session.

    A previous account is signed out. A previous guest is merged into the account, or kept in a cookie until sign-out.
    """
    ctx, before, token = request_ctx.app, request_ctx.user, request_ctx.token
    if before is not None and before.account:
        await sessions.sign_out(ctx, before, token)
    elif before is not None and bring_games:
        await guest_merge.merge_guest(ctx, before, signed_in.user)
    await switch_session(request_ctx, signed_in)
    if await alerts.unanswered(ctx, signed_in.user):
        # A table has no room for alerts, so they get a page on the way.
        then = f"/account/alerts?{urlencode({'then': then})}"
    if await guests.user_by_token(ctx, token) is None:
        return request_ctx.redirect(then)
    response = request_ctx.redirect("/account?done=games-kept" if bring_games else then)
    return request_ctx.cookies.set_own(response, GUEST_COOKIE, token)


async def switch_session(request_ctx: RequestContext, signed_in: SignedIn) -> None:
    await subscriptions.move_to_session(request_ctx.app, signed_in.user.id, request_ctx.token, signed_in.token)
    request_ctx.switch_user(*signed_in)


def complete_sign_out(request_ctx: RequestContext, then: str) -> Response:
    """Call it after the old session has ended. The next request finds the kept guest, if there is one."""
    request_ctx.switch_user(None, new_token())
    return request_ctx.redirect(then)


async def _page_unless_signed_in(request_ctx: RequestContext, template: str, form: AuthForm) -> Response:
    if request_ctx.user is not None and request_ctx.user.account:
        return request_ctx.redirect(safe_path(form.then))
    return await _page(request_ctx, template, form)


async def _page(request_ctx: RequestContext, template: str, form: AuthForm, refusal: Refusal | None = None) -> Response:
    ctx, user = request_ctx.app, request_ctx.user
    return page_with_error(
        request_ctx,
        refusal,
        f"users/{template}.html",
        form=form.model_copy(update={"then": safe_path(form.then), "password": ""}),
        accounts_required=(await access_policy.get_settings(ctx)).accounts_required,
        code_needed=user is None and await _needs_code(request_ctx),
        guest_games=await guest_merge.count_games(ctx, user) if user and not user.account else 0,
        borrowing=await devices.borrowing_of(ctx, user),
        mail_on=ctx.transports.mail_enabled,
    )


async def _needs_code(request_ctx: RequestContext) -> bool:
    try:
        await access_policy.admit_to_sign_up(request_ctx.app, request_ctx.ticket)
    except NotAdmitted:
        return True
    return False
