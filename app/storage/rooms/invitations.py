"""Invitations by name, and those whom a user has played with."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Room, Status, User
from app.storage.database import Database
from app.storage.rooms.room_lists import STARTED
from app.storage.rooms.rooms import load_all
from app.storage.tables.rooms import invitations, members, rooms
from app.storage.tables.users import users
from app.storage.users.users import COLUMNS, user_of


class ReceivedInvitation(NamedTuple):
    room: Room
    inviter: User
    rematch: bool = False


class SentInvitation(NamedTuple):
    invitee: User
    declined: bool


async def opponents(
    connection: AsyncConnection, user_id: str, limit: int, name_key: str | None = None, only_id: str | None = None
) -> list[User]:
    """Returns the humans who have been in a started game with the user, most recent first."""
    mine = members.alias()
    query = (
        select(*COLUMNS)
        .join_from(mine, rooms)
        .join(members, (members.c.room_id == mine.c.room_id) & (members.c.seat != mine.c.seat))
        .join(users, users.c.id == members.c.user_id)
        .where(mine.c.user_id == user_id, STARTED, ~members.c.by_link, users.c.companion_of.is_(None))
        .where(users.c.bot.is_(None), users.c.deleted_at.is_(None), users.c.banned_at.is_(None))
        .group_by(*COLUMNS)
        .order_by(func.max(rooms.c.created_at).desc(), users.c.id)
    )
    if name_key is not None:
        query = query.where(users.c.name_key == name_key)
    if only_id is not None:
        query = query.where(users.c.id == only_id)
    return [user_of(row) for row in await connection.execute(query.limit(limit))]


async def add(
    database: Database,
    connection: AsyncConnection,
    room_id: str,
    user_id: str,
    by_id: str,
    now: datetime,
    shown: bool,
    rematch: bool = False,
) -> bool:
    """Returns False if the user was already invited to the room. An invitation not `shown` is stored as declined."""
    row = {
        "room_id": room_id,
        "user_id": user_id,
        "inviter_id": by_id,
        "declined": not shown,
        "created_at": now,
        "rematch": rematch,
    }
    insert = database.insert(invitations).values(row).on_conflict_do_nothing().returning(invitations.c.user_id)
    return (await connection.execute(insert)).first() is not None


async def received(connection: AsyncConnection, user_id: str) -> list[ReceivedInvitation]:
    """Returns the invitations that the user can still accept, newest first."""
    open_to_them = (invitations.c.user_id == user_id) & ~invitations.c.declined & (rooms.c.status == Status.OPEN)
    query = select(*COLUMNS).join_from(invitations, rooms).join(users, users.c.id == invitations.c.inviter_id)
    query = query.add_columns(invitations.c.room_id, invitations.c.rematch).where(
        open_to_them, users.c.banned_at.is_(None)
    )
    inviters = {row.room_id: (user_of(row), row.rematch) for row in await connection.execute(query)}
    listed = await load_all(connection, select(rooms.c.id).where(rooms.c.id.in_(inviters))) if inviters else []
    free = (each.room for each in listed if not each.room.is_full and each.room.seat_of(user_id) is None)
    return [ReceivedInvitation(room, *inviters[room.id]) for room in free]


async def sent(connection: AsyncConnection, room_id: str) -> list[SentInvitation]:
    query = select(*COLUMNS, invitations.c.declined).join(invitations, invitations.c.user_id == users.c.id)
    rows = await connection.execute(query.where(invitations.c.room_id == room_id).order_by(invitations.c.created_at))
    return [SentInvitation(user_of(row), row.declined) for row in rows]


async def decline(connection: AsyncConnection, room_id: str, user_id: str) -> str | None:
    """Declines and returns the inviter's id. The row stays, so that the user cannot be invited to the room again."""
    change = update(invitations).where(invitations.c.room_id == room_id, invitations.c.user_id == user_id)
    inviter_id: str | None = await connection.scalar(change.values(declined=True).returning(invitations.c.inviter_id))
    return inviter_id
