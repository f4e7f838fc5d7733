"""Queries for rooms with a due deadline. A claim only avoids duplicate work: the log settles any race."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Status
from app.storage.tables.rooms import rooms

# A claimed room becomes due again after this long, unless it was processed.
CLAIM_SECONDS = 10


async def claim_due(connection: AsyncConnection, now: float, limit: int) -> Sequence[str]:
    is_due = rooms.c.due <= now
    # Skip locked rows: waiting could deadlock with a batch of moves.
    free = select(rooms.c.id).where(is_due).order_by(rooms.c.due).limit(limit)
    free = free.with_for_update(skip_locked=True, key_share=True).correlate(None)
    change = update(rooms).where(rooms.c.id.in_(free), is_due).values(due=now + CLAIM_SECONDS)
    return (await connection.scalars(change.returning(rooms.c.id))).all()


async def set_due(connection: AsyncConnection, room_id: str, seq: int, due: float | None) -> bool:
    """Sets the room's next due time. Returns False if a change after `seq` has already set it."""
    change = update(rooms).where(rooms.c.id == room_id, rooms.c.summary_seq <= seq).values(due=due)
    return bool((await connection.execute(change)).rowcount)


async def postpone(connection: AsyncConnection, room_id: str, due: float) -> None:
    await connection.execute(update(rooms).where(rooms.c.id == room_id, rooms.c.set_aside).values(due=due))


async def idle_rooms(connection: AsyncConnection, since: datetime, limit: int) -> dict[str, tuple[int, int]]:
    """Returns the open rooms that are idle since `since`, each with its version and message count."""
    idle = select(rooms).where(rooms.c.status == Status.OPEN, rooms.c.touched_at < since)
    return {row.id: (row.version, row.said) for row in await connection.execute(idle.limit(limit))}
