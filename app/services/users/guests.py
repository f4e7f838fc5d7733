"""Guests: a name, and a token that stands for it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from app.domain.errors import Conflict, Refusal
from app.domain.room import User
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.runtime.rate_limits import Rate
from app.services.text import clean_player_name
from app.services.tokens import new_id, token_hash
from app.services.users.accounts import unique_name
from app.services.users.devices import refuse_device
from app.services.users.errors import AccountReason
from app.services.users.sessions import find
from app.storage.database import Connection, ConstraintViolation
from app.storage.rooms import rooms, search_index
from app.storage.users import devices, sessions, user_data, users
from app.storage.users.name_keys import name_key


async def create_guest(ctx: AppContext, name: str, token: str, address: str) -> User:
    """Creates a guest. The browser already has its token, so a double click creates only one."""
    user = User(new_id(), clean_player_name(name))
    ctx.limits.spend(Rate.GUESTS_PER_IP, address)
    try:
        async with ctx.database.write() as connection:
            await users.add(connection, user, ctx.now())
            await sessions.add(connection, user.id, token_hash(token), ctx.now())
    except ConstraintViolation:
        if (first := await user_by_token(ctx, token)) is None:
            raise
        return first
    return user


async def user_by_token(ctx: AppContext, token: str | None) -> User | None:
    found = await find(ctx, token)
    return found.user if found else None


@asynccontextmanager
async def provisional_guest(ctx: AppContext, name: str, token: str, address: str) -> AsyncIterator[User]:
    """Yields a new guest, who is deleted again if the block raises a `Refusal`."""
    user = await create_guest(ctx, name, token, address)
    try:
        yield user
    except Refusal:
        # A second click may have got them a seat meanwhile.
        with suppress(ConstraintViolation):
            async with ctx.database.write() as connection:
                await users.remove(connection, user.id)
        raise


@asynccontextmanager
async def renaming(ctx: AppContext, user: User, name: str) -> AsyncIterator[User]:
    """The name is checked first, and stored only if the block succeeds."""
    renamed = replace(user, name=clean_player_name(name))
    if renamed != user:
        await refuse_device(ctx, user)
        ctx.limits.spend(Rate.RENAMES_PER_USER, user.id)
        if user.account:
            async with ctx.database.read() as connection:
                holder = await users.by_account_key(connection, name_key(renamed.name))
            if holder is not None and holder.id != user.id:
                raise Conflict(AccountReason.NAME_TAKEN)
    yield renamed
    if renamed != user:
        await store_name(ctx, renamed)


async def rename(ctx: AppContext, user: User, name: str) -> User:
    """Even an unchanged name replaces those that the user has in single rooms."""
    await refuse_device(ctx, user)
    async with renaming(ctx, user, name) as renamed:
        if renamed == user:
            ctx.limits.spend(Rate.RENAMES_PER_USER, user.id)
            await store_name(ctx, user)
        return renamed


def named_for_one_room(user: User, name: str) -> User:
    """The user to seat under a typed name. An account has the same name everywhere."""
    return user if user.account else replace(user, name=clean_player_name(name))


async def store_name(ctx: AppContext, user: User, also: Callable[[Connection], Awaitable[None]] | None = None) -> None:
    """Renames the user in every room and on every device. The name must be clean. `also` joins the transaction."""
    with unique_name():
        async with ctx.database.write() as connection:
            await users.rename(connection, user)
            for device_id in await devices.of_player(connection, user.id):
                await users.rename(connection, replace(user, id=device_id))
            if also is not None:
                await also(connection)
            room_ids = await rooms.bump_versions_for_user(connection, user.id)
            await user_data.clear_seat_names(connection, user.id)
            await search_index.reindex_rooms(connection, room_ids)
    await invalidate_rooms(ctx, room_ids)
