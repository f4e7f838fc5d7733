"""Leases on bot turns. A lease only avoids duplicate work: the log's unique `seq` settles any race."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.rooms import rooms

# The process that commits the move before the turn has the first lease.
LEASE = timedelta(seconds=3)


async def any_expired(connection: AsyncConnection, now: datetime) -> bool:
    return await connection.scalar(select(rooms.c.id).where(_expired(now)).limit(1)) is not None


async def claim_expired(connection: AsyncConnection, now: datetime) -> Sequence[str]:
    """A compare-and-set, so each room goes to one caller."""
    return await _lease(connection, _expired(now), now + LEASE)


async def extend(connection: AsyncConnection, room_ids: Collection[str], until: datetime) -> None:
    await _lease(connection, rooms.c.id.in_(room_ids) & (rooms.c.lease_until < until), until)


async def acquire(connection: AsyncConnection, room_id: str, now: datetime) -> None:
    """Sets the room's `server_to_move` flag, and leases the turn to this process."""
    await connection.execute(
        update(rooms).where(rooms.c.id == room_id).values(server_to_move=True, lease_until=now + LEASE)
    )


async def release(connection: AsyncConnection, room_id: str, seq: int) -> None:
    """Clears the room's `server_to_move` flag, unless another turn has begun since `seq`."""
    unchanged = (rooms.c.id == room_id) & (rooms.c.summary_seq <= seq)
    await connection.execute(update(rooms).where(unchanged).values(server_to_move=False))


def _expired(now: datetime) -> ColumnElement[bool]:
    return rooms.c.server_to_move.is_(True) & rooms.c.set_aside.is_(False) & (rooms.c.lease_until <= now)


async def _lease(connection: AsyncConnection, condition: ColumnElement[bool], until: datetime) -> Sequence[str]:
    # Skip locked rows: waiting could deadlock with a batch of moves.
    free = select(rooms.c.id).where(condition).with_for_update(skip_locked=True, key_share=True).correlate(None)
    change = update(rooms).where(rooms.c.id.in_(free), condition).values(lease_until=until).returning(rooms.c.id)
    return (await connection.scalars(change)).all()
