"""Which process plays the server's turn in a room. A lease only saves work: the log settles any race."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.rooms import rooms

# The process that commits the move before the turn has the first lease.
LEASE = timedelta(seconds=3)


async def claim_expired(database: Database, now: datetime) -> Sequence[str]:
    """Compare and set, so each room goes to one caller."""
    lapsed = rooms.c.server_to_move.is_(True) & rooms.c.set_aside.is_(False) & (rooms.c.lease_until <= now)
    # Mostly there is none, and a read does not queue with the moves.
    async with database.read() as connection:
        if await connection.scalar(select(rooms.c.id).where(lapsed).limit(1)) is None:
            return ()
    return await _lease(database, lapsed, now + LEASE)


async def extend(database: Database, room_ids: Collection[str], until: datetime) -> None:
    if room_ids:
        await _lease(database, rooms.c.id.in_(room_ids) & (rooms.c.lease_until < until), until)


async def acquire(connection: AsyncConnection, room_id: str, now: datetime) -> None:
    """The server may have something to play, and this process sees to it first."""
    await connection.execute(
        update(rooms).where(rooms.c.id == room_id).values(server_to_move=True, lease_until=now + LEASE)
    )


async def release(connection: AsyncConnection, room_id: str, seq: int) -> None:
    """The server has nothing to play, unless another turn has begun since this `seq`."""
    unchanged = (rooms.c.id == room_id) & (rooms.c.summary_seq <= seq)
    await connection.execute(update(rooms).where(unchanged).values(server_to_move=False))


async def _lease(database: Database, which: ColumnElement[bool], until: datetime) -> Sequence[str]:
    # Waiting for a row could deadlock with a batch of moves.
    free = select(rooms.c.id).where(which).with_for_update(skip_locked=True, key_share=True).correlate(None)
    change = update(rooms).where(rooms.c.id.in_(free), which).values(lease_until=until).returning(rooms.c.id)
    async with database.write() as connection:
        return (await connection.scalars(change)).all()
