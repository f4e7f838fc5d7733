"""Guests, accounts, their sessions, and the caller."""

from fastapi import APIRouter, Request

from app.domain.room import User
from app.services.notifications import mail_addresses
from app.services.tokens import new_token
from app.services.users import access_policy, accounts, guests, profiles, sessions
from app.web.api.auth import CurrentUser, UnbannedUser, token_of
from app.web.api.schemas import Credentials, Me, MeChanges, NewAccount, NewGuest, Session
from app.web.request_context import app_context_of, client_ip, renderer_of

router = APIRouter(tags=["players"])


@router.post("/guests", status_code=201)
async def create_guest(request: Request, body: NewGuest) -> Session:
    ctx, ip, token = app_context_of(request), client_ip(request), new_token()
    await access_policy.admit(ctx, None, await access_policy.ticket_for(ctx, body.invitation_code, ip))
    return _session(await guests.create_guest(ctx, body.name, token, ip), token)


@router.post("/accounts", status_code=201)
async def create_account(request: Request, user: UnbannedUser, body: NewAccount) -> Session:
    """With a guest's token, that guest becomes the account and keeps their games. The old token ends."""
    ctx, ip = app_context_of(request), client_ip(request)
    ticket = await access_policy.ticket_for(ctx, body.invitation_code, ip)
    return _session(*await accounts.sign_up(ctx, user, body.name, body.password, ip, ticket))


@router.post("/sessions", status_code=201)
async def sign_in(request: Request, body: Credentials) -> Session:
    """401 for a wrong name or password; 429 after too many."""
    return _session(*await accounts.sign_in(app_context_of(request), body.name, body.password, client_ip(request)))


@router.delete("/sessions/current", status_code=204)
async def sign_out(request: Request, user: CurrentUser) -> None:
    """Ends the token that is sent. A guest has no other way back in."""
    await sessions.sign_out(app_context_of(request), user, token_of(request))


@router.get("/me")
async def get_me(request: Request, user: CurrentUser) -> Me:
    confirmed, pending = await mail_addresses.get(app_context_of(request), user)
    return Me(
        id=user.id,
        name=user.name,
        account=user.account,
        admin=user.admin,
        private=(await profiles.get(app_context_of(request), user.id)).private,
        email=confirmed,
        unconfirmed_email=pending,
    )


@router.patch("/me")
async def change_me(request: Request, user: CurrentUser, body: MeChanges) -> Me:
    """Only the fields that are sent change. An address is refused with 409 while the server sends no mail."""
    ctx = app_context_of(request)
    async with guests.renaming(ctx, user, user.name if body.name is None else body.name) as renamed:
        if "email" in body.model_fields_set:
            language = renderer_of(request).language
            await accounts.change_email(ctx, user, body.email, body.password, client_ip(request), language)
    if body.private is not None:
        await profiles.set_private(ctx, user, body.private)
    return await get_me(request, renamed)


def _session(user: User, token: str) -> Session:
    return Session(id=user.id, name=user.name, token=token)
