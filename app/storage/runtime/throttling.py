"""Counts that all processes share, each for a window of time."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import case, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.runtime import attempts


async def increment(
    database: Database, connection: AsyncConnection, key: str, now: datetime, until: datetime
) -> tuple[int, datetime]:
    """Increments the counter, and returns the count and its window's end, which is `until` for a new window."""
    insert, over = database.insert(attempts).values(key=key, made=1, until=until), attempts.c.until <= now
    again = {
        "made": case((over, 1), else_=attempts.c.made + 1),
        "until": case((over, insert.excluded.until), else_=attempts.c.until),
    }
    upsert = insert.on_conflict_do_update(index_elements=["key"], set_=again)
    row = (await connection.execute(upsert.returning(attempts.c.made, attempts.c.until))).one()
    return row.made, row.until


async def decrement(connection: AsyncConnection, key: str) -> None:
    change = update(attempts).where(attempts.c.key == key, attempts.c.made > 0)
    await connection.execute(change.values(made=attempts.c.made - 1))


async def delete_keys(connection: AsyncConnection, keys: Collection[str]) -> None:
    for key in keys:
        await connection.execute(delete(attempts).where(attempts.c.key == key))


async def delete_expired(connection: AsyncConnection, now: datetime) -> None:
    past = select(attempts.c.key).where(attempts.c.until <= now).with_for_update(skip_locked=True)
    await connection.execute(delete(attempts).where(attempts.c.key.in_(past)))
