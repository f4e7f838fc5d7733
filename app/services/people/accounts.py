"""Accounts: a unique name and a password, which bring a player's games to any device."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.errors import Forbidden, Unauthorized
from app.services.gathering.rooms import start_those_waiting_for
from app.services.people import admission, passwords, sessions
from app.services.people.account_errors import Banned, Why
from app.services.people.sessions import SignedIn
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.runtime.throttling import Throttle
from app.services.text import clean_name, lookup_key
from app.services.tokens import new_id
from app.storage import credentials, rooms, users
from app.storage.name_keys import name_key


@asynccontextmanager
async def creating(
    site: AppContext, name: str, password: str, admin: bool = False
) -> AsyncIterator[tuple[AsyncConnection, User]]:
    """Gives the transaction that stores the new account. It asks for no invitation code, and signs nobody in."""
    user = User(new_id(), clean_name(name), account=True, admin=admin)
    hashed = await passwords.hash_new(password, user.name)
    with unique_name():
        async with site.database.write() as connection:
            await users.add(connection, user, site.now())
            await credentials.add_password(connection, user.id, hashed)
            yield connection, user


async def sign_up(
    site: AppContext, guest: User | None, name: str, password: str, address: str, ticket: str | None = None
) -> SignedIn:
    """A guest stays the same user, and so keeps all that they have."""
    await throttling.spend(site, Throttle(f"sign-up from {throttling.network_of(address)}", 100))
    if guest is not None:
        return await _promote(site, guest, name, password)
    await admission.admit_to_sign_up(site, ticket)
    async with creating(site, name, password) as (connection, user):
        return await sessions.begin(site, connection, user)


async def sign_in(site: AppContext, name: str, password: str, address: str) -> SignedIn:
    key = lookup_key(name)
    async with throttling.counting_failures(site, *throttling.password_throttles(key, address)):
        async with site.database.read() as connection:
            user = await users.by_account_key(connection, key)
            old = await credentials.password_hash(connection, user.id if user else "")
        hashed = await passwords.verified(old, password)
        if user is None or hashed is None:
            raise Unauthorized(Why.WRONG_CREDENTIALS)
    async with site.database.write() as connection:
        # The password may have changed while it was being checked.
        if not await credentials.replace_password(connection, user.id, hashed, old):
            raise Unauthorized(Why.WRONG_CREDENTIALS)
        if await users.is_banned(connection, user.id):
            raise Banned(Why.BANNED)
        return await sessions.begin(site, connection, user)


async def change_password(
    site: AppContext, user: User, present: str, new: str, address: str, token: str | None = None
) -> SignedIn:
    """Every session ends, and the caller, whose token is given, gets a new one."""
    old = await require_password(site, user, present, address)
    hashed = await passwords.hash_new(new, user.name)
    async with sessions.ending_all(site, user.id, token) as connection:
        if not await credentials.replace_password(connection, user.id, hashed, old):
            raise Forbidden(Why.WRONG_PASSWORD)
        return await sessions.begin(site, connection, user)


async def require_password(site: AppContext, user: User, password: str, address: str) -> str:
    """Before a grave step, since a session may have been left open. Gives the stored hash."""
    if not user.account:
        raise Conflict(Why.NOT_AN_ACCOUNT)
    async with throttling.counting_failures(site, *throttling.password_throttles(name_key(user.name), address)):
        async with site.database.read() as connection:
            hashed = await credentials.password_hash(connection, user.id)
        if not await passwords.verified(hashed, password) or hashed is None:
            raise Forbidden(Why.WRONG_PASSWORD)
    return hashed


@contextmanager
def unique_name() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise Conflict(Why.NAME_TAKEN) from None


async def _promote(site: AppContext, guest: User, name: str, password: str) -> SignedIn:
    user = replace(guest, name=clean_name(name), account=True)
    hashed = await passwords.hash_new(password, user.name)
    with unique_name():
        async with sessions.ending_sessions(site, user.id) as connection:
            if not await users.make_account(connection, user):
                raise Conflict(Why.ALREADY_AN_ACCOUNT)
            await credentials.add_password(connection, user.id, hashed)
            room_ids = await rooms.outdate_rooms_of(connection, user.id)
            signed_in = await sessions.begin(site, connection, user)
    await invalidate_rooms(site, room_ids)
    await start_those_waiting_for(site, user)
    return signed_in
