"""Companions: players who have no session, and play on the device of the user who seated them."""

from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Room, User
from app.storage.tables.rooms import members
from app.storage.tables.users import users
from app.storage.users import users as user_store


async def add_new(connection: AsyncConnection, room: Room, now: datetime) -> None:
    """Stores those of the room's companions who are not stored yet."""
    seated = [seat.user for seat in room.seats if seat.user.companion_of]
    if seated:
        known = set(await connection.scalars(select(users.c.id).where(users.c.id.in_([each.id for each in seated]))))
        for companion in seated:
            if companion.id not in known:
                await user_store.add(connection, companion, now)


async def of_user(connection: AsyncConnection, user_id: str) -> list[User]:
    query = select(users.c.id, users.c.name).where(users.c.companion_of == user_id).order_by(users.c.name, users.c.id)
    return [User(row.id, row.name, companion_of=user_id) for row in await connection.execute(query)]


async def reassign(connection: AsyncConnection, from_id: str, to_id: str) -> None:
    """Gives `to_id` the companions of `from_id`, except those in rooms where `from_id` still has a seat."""
    kept_rooms = select(members.c.room_id).where(members.c.user_id == from_id).correlate(None)
    kept = select(members.c.user_id).where(members.c.room_id.in_(kept_rooms))
    change = update(users).where(users.c.companion_of == from_id, users.c.id.not_in(kept))
    await connection.execute(change.values(companion_of=to_id))
