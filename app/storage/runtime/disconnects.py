"""Requests to close a user's sockets, stored for any process that missed the pubsub message."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.runtime import evictions

RETENTION = timedelta(days=1)

_SINCE = select(evictions.c.id, evictions.c.user_id).where(evictions.c.created_at >= bindparam("moment"))


async def add(connection: AsyncConnection, disconnect_id: str, user_id: str, now: datetime) -> None:
    await connection.execute(delete(evictions).where(evictions.c.created_at < now - RETENTION))
    await connection.execute(insert(evictions), {"id": disconnect_id, "user_id": user_id, "created_at": now})


async def since(connection: AsyncConnection, moment: datetime) -> list[tuple[str, str]]:
    """Returns the id and user id of each disconnect since `moment`."""
    return [(row.id, row.user_id) for row in await connection.execute(_SINCE, {"moment": moment})]
