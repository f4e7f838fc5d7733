"""Guests: a name, and a token that stands for it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy.exc import IntegrityError

from app.domain.errors import Refusal
from app.domain.room import User
from app.services.errors import Unavailable
from app.services.limits import Rate
from app.services.names import clean_name
from app.services.site import Site
from app.services.tokens import new_id, token_hash
from app.storage import rooms, users


async def create_guest(site: Site, name: str, token: str, address: str) -> User:
    """A browser has its token before it has a name, so that a double click makes one guest."""
    user = User(new_id(), clean_name(name))
    site.limits.spend(Rate.GUESTS_AN_ADDRESS, address)
    try:
        async with site.database.write() as connection:
            await users.add(connection, user, site.now())
            await users.add_session(connection, user, token_hash(token), site.now())
    except IntegrityError:
        if (first := await user_for(site, token)) is None:
            raise
        return first
    return user


async def user_for(site: Site, token: str | None) -> User | None:
    if not token:
        return None
    async with site.database.read() as connection:
        return await users.by_token(connection, token_hash(token))


@asynccontextmanager
async def arriving(site: Site, name: str, token: str, address: str) -> AsyncIterator[User]:
    """A new guest, who is forgotten again if what they came for is refused."""
    user = await create_guest(site, name, token, address)
    try:
        yield user
    except Refusal:
        # A second click may have got them a seat meanwhile.
        with suppress(IntegrityError):
            async with site.database.write() as connection:
                await users.remove(connection, user.id)
        raise


@asynccontextmanager
async def renaming(site: Site, user: User, name: str) -> AsyncIterator[User]:
    """The name is checked first, and stored only if the block succeeds."""
    renamed = User(user.id, clean_name(name))
    if renamed != user:
        site.limits.spend(Rate.RENAMES_A_USER, user.id)
    yield renamed
    if renamed != user:
        await _store_name(site, renamed)


async def rename(site: Site, user: User, name: str) -> User:
    async with renaming(site, user, name) as renamed:
        return renamed


async def _store_name(site: Site, user: User) -> None:
    async with site.database.write() as connection:
        await users.rename(connection, user)
        room_ids = await rooms.outdate_rooms_of(connection, user.id)
    for room_id in room_ids:
        site.feed.announce(room_id)
        if site.rooms.peek(room_id) is not None:
            with suppress(Unavailable):
                await site.rooms.get_current(room_id)
    site.announce_lobby()
