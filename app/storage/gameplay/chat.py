"""Chat messages and mutes."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.database import Database
from app.storage.tables.gameplay import messages, mutes
from app.storage.tables.rooms import rooms
from app.storage.tables.users import reports, users
from app.storage.users.users import COLUMNS, user_of


class ChatMessage(NamedTuple):
    number: int
    author: User
    text: str
    at: datetime
    hidden: bool


class UserMessage(NamedTuple):
    room_id: str
    number: int
    text: str
    at: datetime
    hidden: bool


async def add_message(connection: AsyncConnection, room_id: str, user_id: str, text: str, now: datetime) -> int:
    """Stores a message and returns its number, which is the room's new message count."""
    grown = {"said": rooms.c.said + 1, "touched_at": now}
    count = update(rooms).where(rooms.c.id == room_id).values(grown)
    number: int = (await connection.execute(count.returning(rooms.c.said))).scalar_one()
    row = {"room_id": room_id, "number": number, "user_id": user_id, "text": text, "created_at": now}
    await connection.execute(insert(messages), row)
    return number


async def messages_between(connection: AsyncConnection, room_id: str, first: int, last: int) -> list[ChatMessage]:
    query = (
        select(messages, *COLUMNS)
        .join(users)
        .where(messages.c.room_id == room_id, messages.c.number.between(first, last))
        .order_by(messages.c.number)
    )
    rows = await connection.execute(query)
    return [ChatMessage(row.number, user_of(row), row.text, row.created_at, row.hidden) for row in rows]


async def posted_by(connection: AsyncConnection, user_id: str, limit: int) -> list[UserMessage]:
    """Newest first."""
    query = select(messages).where(messages.c.user_id == user_id).order_by(messages.c.created_at.desc()).limit(limit)
    rows = await connection.execute(query)
    return [UserMessage(row.room_id, row.number, row.text, row.created_at, row.hidden) for row in rows]


async def set_hidden(connection: AsyncConnection, room_id: str, number: int, hidden: bool) -> bool:
    """Returns False if nothing changed. Bumps the room's version, so that open pages update."""
    await connection.execute(update(rooms).where(rooms.c.id == room_id).values(version=rooms.c.version + 1))
    change = update(messages).where(messages.c.room_id == room_id, messages.c.number == number)
    return bool((await connection.execute(change.where(messages.c.hidden != hidden).values(hidden=hidden))).rowcount)


async def reports_between(connection: AsyncConnection, room_id: str, first: int, last: int) -> set[tuple[str, int]]:
    """Who reported which message."""
    query = select(reports).where(reports.c.room_id == room_id, reports.c.message.between(first, last))
    return {(row.user_id, row.message) for row in await connection.execute(query)}


async def set_muted(
    database: Database, connection: AsyncConnection, user_id: str, others: Collection[str], muted: bool
) -> None:
    if muted:
        rows = [{"user_id": user_id, "muted_id": other} for other in sorted(others)]
        await connection.execute(database.insert(mutes).on_conflict_do_nothing(), rows)
    else:
        await connection.execute(delete(mutes).where(mutes.c.user_id == user_id, mutes.c.muted_id.in_(others)))


async def muted_by_admin_until(
    connection: AsyncConnection, user_ids: Collection[str], now: datetime
) -> datetime | None:
    """When the last of the admins' mutes on these users ends, if one still holds."""
    query = select(func.max(users.c.muted_until)).where(users.c.id.in_(user_ids), users.c.muted_until > now)
    until: datetime | None = await connection.scalar(query)
    return until
