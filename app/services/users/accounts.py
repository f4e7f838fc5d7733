"""Accounts: a unique name and a password, which bring a player's games to any device."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.errors import Forbidden, Unauthorized
from app.services.notifications.mail_addresses import change, clean_address, get, owners
from app.services.rooms.room_setup import start_rooms_waiting_for
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.runtime.throttling import Throttle
from app.services.text import MAX_PLAYER_NAME_LENGTH, clean_player_name, lookup_key
from app.services.tokens import new_id
from app.services.users import access_policy, devices, passwords, sessions
from app.services.users.errors import AccountReason, Banned
from app.services.users.sessions import SignedIn
from app.storage.database import Connection, ConstraintViolation
from app.storage.rooms import rooms
from app.storage.users import alerts, credentials, users
from app.storage.users.name_keys import name_key


@asynccontextmanager
async def creating_account(
    ctx: AppContext, name: str, password: str, admin: bool = False
) -> AsyncIterator[tuple[Connection, User]]:
    """Yields the transaction that stores a new account. It checks no invitation code, and creates no session."""
    user = User(new_id(), clean_player_name(name), account=True, admin=admin)
    hashed = await passwords.hash_new(password, user.name)
    with unique_name():
        async with ctx.database.write() as connection:
            await users.add(connection, user, ctx.now())
            await credentials.add_password(connection, user.id, hashed)
            yield connection, user


async def sign_up(
    ctx: AppContext,
    guest: User | None,
    name: str,
    password: str,
    address: str,
    ticket: str | None = None,
    separate: bool = False,
) -> SignedIn:
    """Creates an account. A guest keeps their user id, and so all their data.

    A device that only borrows a seat must ask for a `separate` account, since the seat's player stays as they are.
    """
    await throttling.spend(ctx, Throttle(f"sign-up from {throttling.network_of(address)}", 100))
    if guest is not None:
        if not separate:
            await devices.refuse_device(ctx, guest)
        return await _promote(ctx, guest, name, password)
    await access_policy.admit_to_sign_up(ctx, ticket)
    async with creating_account(ctx, name, password) as (connection, user):
        return await sessions.create(ctx, connection, user)


async def sign_in(ctx: AppContext, name: str, password: str, address: str) -> SignedIn:
    """`name` may also be a mail address, if only one account has it."""
    # Attempts are counted by what was typed, so that a limit does not reveal whose address it is.
    key = lookup_key(name) or lookup_key(name.strip()[:MAX_PLAYER_NAME_LENGTH])
    async with throttling.counting_failures(ctx, *throttling.password_throttles(key, address)):
        user = await _account_meant(ctx, name)
        async with ctx.database.read() as connection:
            old = await credentials.password_hash(connection, user.id if user else "")
        hashed = await passwords.verify(old, password)
        if user is None or hashed is None:
            raise Unauthorized(AccountReason.WRONG_CREDENTIALS)
    async with ctx.database.write() as connection:
        # The password may have changed while it was being checked.
        if not await credentials.replace_password(connection, user.id, hashed, old):
            raise Unauthorized(AccountReason.WRONG_CREDENTIALS)
        if await users.is_banned(connection, user.id):
            raise Banned(AccountReason.BANNED)
        return await sessions.create(ctx, connection, user)


async def change_password(
    ctx: AppContext, user: User, present: str, new: str, address: str, token: str | None = None
) -> SignedIn:
    """Changes the password, ends all sessions, and returns a new one. `token` is the caller's current session."""
    old = await require_password(ctx, user, present, address)
    hashed = await passwords.hash_new(new, user.name)
    async with sessions.revoking_all_access(ctx, user.id, token) as connection:
        if not await credentials.replace_password(connection, user.id, hashed, old):
            raise Forbidden(AccountReason.WRONG_PASSWORD)
        return await sessions.create(ctx, connection, user)


async def require_password(ctx: AppContext, user: User, password: str, address: str) -> str:
    """Re-checks the password before a sensitive action, as a session may have been left open. Returns its hash."""
    if not user.account:
        raise Conflict(AccountReason.NOT_AN_ACCOUNT)
    async with throttling.counting_failures(ctx, *throttling.password_throttles(name_key(user.name), address)):
        async with ctx.database.read() as connection:
            hashed = await credentials.password_hash(connection, user.id)
        if not await passwords.verify(hashed, password) or hashed is None:
            raise Forbidden(AccountReason.WRONG_PASSWORD)
    return hashed


@contextmanager
def unique_name() -> Iterator[None]:
    try:
        yield
    except ConstraintViolation:
        raise Conflict(AccountReason.NAME_TAKEN) from None


async def _account_meant(ctx: AppContext, typed: str) -> User | None:
    """Finds an account by its name, its confirmed address, or the name that an admin has just replaced."""
    key = lookup_key(typed)
    owner_ids = await owners(ctx, typed.strip()) if "@" in typed and typed.isprintable() else []
    async with ctx.database.read() as connection:
        if named := await users.by_account_key(connection, key):
            return named
        user_ids = owner_ids or await alerts.accounts_formerly_named(connection, key)
        found = [await users.by_id(connection, user_id) for user_id in user_ids]
    matches = [user for user in found if user is not None and user.account]
    return matches[0] if len(matches) == 1 else None


async def _promote(ctx: AppContext, guest: User, name: str, password: str) -> SignedIn:
    user = replace(guest, name=clean_player_name(name), account=True)
    hashed = await passwords.hash_new(password, user.name)
    with unique_name():
        async with sessions.ending_sessions(ctx, user.id) as connection:
            if not await users.make_account(connection, user):
                raise Conflict(AccountReason.ALREADY_AN_ACCOUNT)
            await credentials.add_password(connection, user.id, hashed)
            room_ids = await rooms.bump_versions_for_user(connection, user.id)
            signed_in = await sessions.create(ctx, connection, user)
    await invalidate_rooms(ctx, room_ids)
    await start_rooms_waiting_for(ctx, user)
    return signed_in


async def change_email(
    ctx: AppContext, user: User, email: str | None, password: str, ip_address: str, language: str, zone: str = ""
) -> None:
    """Changes the mail address. An account must give its password, or a session left open could be used to reset it."""
    if user.account and email and email.strip() and clean_address(email) not in await get(ctx, user):
        await require_password(ctx, user, password, ip_address)
    await change(ctx, user, email, language, zone)
