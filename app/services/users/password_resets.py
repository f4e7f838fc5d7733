"""A forgotten password: a link by mail, or from the operator, that works once."""

from datetime import timedelta

from app.domain.errors import Conflict, Refusal
from app.domain.room import User
from app.services import text
from app.services.errors import NotFound
from app.services.notifications import mail_addresses, triggers
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.throttling import Throttle
from app.services.tokens import new_token, token_hash
from app.services.users import passwords, sessions
from app.services.users.errors import AccountReason, Banned
from app.services.users.sessions import SignedIn
from app.storage.database import Connection
from app.storage.users import credentials, users
from app.storage.users.name_keys import name_key

MAIL_LINK_LIFETIME = timedelta(hours=1)
# Longer than a mailed link's, because the operator has to pass it on.
CLI_LINK_LIFETIME = timedelta(hours=24)
_MAILS_PER_HOUR = 3


async def allow_request(ctx: AppContext, address: str) -> None:
    """Runs the checks that do not depend on the named account, so that the response reveals nothing about it."""
    if not ctx.transports.mail_enabled:
        raise Conflict(AccountReason.RESET_NEEDS_MAIL)
    await throttling.spend(ctx, Throttle(f"reset from {throttling.network_of(address)}", 10))


async def send_links(ctx: AppContext, name_or_email: str) -> None:
    """Mails reset links.

    Run it after the response is sent, so that timing does not reveal whether an account exists.
    """
    for user in await _matching_accounts(ctx, name_or_email):
        if await mail_addresses.confirmed(ctx, user) is None:
            continue
        try:
            await throttling.spend(ctx, Throttle(f"reset for {user.id}", _MAILS_PER_HOUR, timedelta(hours=1)))
        except Refusal:
            continue
        async with ctx.database.write() as connection:
            path = await add_link(ctx, connection, user, MAIL_LINK_LIFETIME)
        await triggers.queue_password_reset(ctx, user.id, path, MAIL_LINK_LIFETIME)


async def add_link(ctx: AppContext, connection: Connection, user: User, lifetime: timedelta) -> str:
    """Stores a new reset link and returns its path."""
    token, now = new_token(), ctx.now()
    await credentials.add_reset(connection, user.id, token_hash(token), now, now + lifetime)
    return f"/reset/{token}"


async def owner_of(ctx: AppContext, token: str) -> User:
    async with ctx.database.read() as connection:
        user_id = await credentials.reset_owner(connection, token_hash(token), ctx.now())
        user = await users.by_id(connection, user_id) if user_id else None
        if user is None or not user.account:
            raise NotFound(AccountReason.RESET_INVALID)
        if await users.is_banned(connection, user.id):
            raise Banned(AccountReason.BANNED)
    return user


async def reset(ctx: AppContext, token: str, password: str, address: str) -> SignedIn:
    """Sets the password, ends all sessions, clears the account's sign-in throttles, and returns a new session."""
    user = await owner_of(ctx, token)
    hashed = await passwords.hash_new(password, user.name)
    async with sessions.revoking_all_access(ctx, user.id) as connection:
        if not await credentials.use_reset(connection, token_hash(token), ctx.now()):
            raise NotFound(AccountReason.RESET_INVALID)
        await credentials.replace_password(connection, user.id, hashed)
        _, *for_the_name = throttling.password_throttles(name_key(user.name), address)
        await throttling.reset(connection, *for_the_name)
        return await sessions.create(ctx, connection, user)


async def _matching_accounts(ctx: AppContext, typed: str) -> list[User]:
    owners = await mail_addresses.owners(ctx, typed.strip()) if "@" in typed and typed.isprintable() else []
    async with ctx.database.read() as connection:
        found = [await users.by_account_key(connection, text.lookup_key(typed))]
        found += [await users.by_id(connection, user_id) for user_id in owners]
    return [user for user in dict.fromkeys(found) if user is not None and user.account]
