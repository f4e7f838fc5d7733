"""Who may use the site. Banned users never may, and admins can require an account or an invitation code."""

import secrets
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from app.services.errors import Forbidden
from app.services.runtime import disconnects, throttling
from app.services.runtime.context import AppContext
from app.services.runtime.throttling import Throttle
from app.services.text import clean_name
from app.services.tokens import new_token, token_hash
from app.services.users.errors import AccountReason, Banned, NotAdmitted
from app.storage.database import Connection
from app.storage.users import access_policy
from app.storage.users.access_policy import AccessPolicy
from app.storage.users.sessions import UserSession

MAX_CODE_LENGTH = 60


class AccessSettings(NamedTuple):
    accounts_required: bool = False
    # Required from every new user, guest or account.
    invitation_code: str | None = None


async def get_settings(ctx: AppContext) -> AccessSettings:
    policy = await _load_policy(ctx)
    return AccessSettings(policy.accounts_required, policy.invitation_code)


async def save_settings(
    ctx: AppContext, wanted: AccessSettings, also: Callable[[Connection], Awaitable[None]] | None = None
) -> None:
    """Saves the settings; a blank code turns the code off. `also` writes in the same transaction."""
    typed = wanted.invitation_code or ""
    code = clean_name(typed, MAX_CODE_LENGTH) if typed.strip() else None
    async with ctx.database.write() as connection:
        before = await access_policy.load(connection)
        ticket = before.ticket if code and code == before.invitation_code else new_token()
        await access_policy.store(ctx.database, connection, AccessPolicy(wanted.accounts_required, code, ticket))
        if also is not None:
            await also(connection)
    # Access is checked only at a socket's handshake, so stricter settings must close all sockets.
    if wanted.accounts_required > before.accounts_required or (code and code != before.invitation_code):
        await disconnects.close_sockets(ctx, disconnects.EVERYONE)


async def ticket_for(ctx: AppContext, code: str | None, address: str) -> str | None:
    """Exchanges the invitation code for a ticket, valid until the code changes. None if no code is given or needed."""
    policy = await _load_policy(ctx)
    if policy.invitation_code is None or not code:
        return None
    async with throttling.counting_failures(ctx, Throttle(f"code from {throttling.network_of(address)}", 10)):
        if not _constant_time_equal(" ".join(code.split()).casefold(), policy.invitation_code.casefold()):
            raise Forbidden(AccountReason.WRONG_INVITATION_CODE)
    return policy.ticket


async def admit(ctx: AppContext, session: UserSession | None, ticket: str | None = None) -> None:
    """Raises unless the caller may view and play or, without a session, become a guest."""
    if session is None:
        policy = await _load_policy(ctx)
        if policy.accounts_required:
            raise NotAdmitted(AccountReason.ACCOUNT_REQUIRED)
        _require_ticket(policy, ticket)
    else:
        refuse_banned(session)
        if session.accounts_required and not session.user.account:
            raise NotAdmitted(AccountReason.ACCOUNT_REQUIRED)


async def admit_to_sign_up(ctx: AppContext, ticket: str | None) -> None:
    """Raises unless a new user may sign up. Guests skip this check, having been admitted already."""
    _require_ticket(await _load_policy(ctx), ticket)


def refuse_banned(session: UserSession | None) -> None:
    if session is not None and session.banned:
        raise Banned(AccountReason.BANNED)


async def _load_policy(ctx: AppContext) -> AccessPolicy:
    async with ctx.database.read() as connection:
        return await access_policy.load(connection)


def _require_ticket(policy: AccessPolicy, ticket: str | None) -> None:
    if policy.invitation_code is not None and not _constant_time_equal(ticket or "", policy.ticket):
        raise NotAdmitted(AccountReason.INVITATION_CODE_REQUIRED)


def _constant_time_equal(given: str, known: str) -> bool:
    return secrets.compare_digest(token_hash(given), token_hash(known))
