"""Queries for the append-only audit log."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.admin import audit
from app.storage.tables.rooms import rooms
from app.storage.tables.users import users


class AuditEntry(NamedTuple):
    created_at: datetime
    admin_id: str | None
    admin_name: str
    action: str
    room_id: str | None
    user_id: str | None
    reason: str
    facts: Mapping[str, int | str]


class AuditRow(NamedTuple):
    id: int
    entry: AuditEntry
    # The current names, or None if the room or the user no longer exists.
    room_name: str | None
    user_name: str | None


async def add(connection: AsyncConnection, entry: AuditEntry) -> None:
    await connection.execute(insert(audit), entry._asdict())


async def page(connection: AsyncConnection, equal: Mapping[str, str], before: int | None, size: int) -> list[AuditRow]:
    """Returns the rows whose columns have the values in `equal`, newest first."""
    room_name = select(rooms.c.name).where(rooms.c.id == audit.c.room_id).scalar_subquery()
    user_name = select(users.c.name).where(users.c.id == audit.c.user_id).scalar_subquery()
    query = select(audit.c.id, room_name, user_name, *(audit.c[field] for field in AuditEntry._fields))
    query = query.where(*(audit.c[column] == value for column, value in equal.items()))
    if before is not None:
        query = query.where(audit.c.id < before)
    rows = await connection.execute(query.order_by(audit.c.id.desc()).limit(size))
    return [AuditRow(row[0], AuditEntry(*row[3:]), row[1], row[2]) for row in rows]


async def latest(
    connection: AsyncConnection, admin_id: str, room_id: str, actions: Collection[str]
) -> AuditEntry | None:
    query = select(*(audit.c[field] for field in AuditEntry._fields)).order_by(audit.c.id.desc()).limit(1)
    condition = (audit.c.room_id == room_id) & (audit.c.admin_id == admin_id) & audit.c.action.in_(actions)
    row = (await connection.execute(query.where(condition))).first()
    return None if row is None else AuditEntry(*row)
