"""Tracks downtime, which no game's clock is charged for.

Every process writes a heartbeat to one row, and a gap between heartbeats counts as downtime.
"""

from typing import NamedTuple

from sqlalchemy import case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.rooms import rooms
from app.storage.tables.runtime import uptime


class Uptime(NamedTuple):
    alive_until: float
    downtime: float


_NEXT_DUE = select(func.min(rooms.c.due)).scalar_subquery()
_READ = select(uptime.c.alive_until, uptime.c.downtime, _NEXT_DUE)


async def read(connection: AsyncConnection) -> tuple[Uptime, float | None] | None:
    """Returns the uptime row, and the earliest time at which any game's deadline or reminder is due."""
    row = (await connection.execute(_READ)).first()
    return None if row is None else (Uptime(row[0], row[1]), row[2])


async def heartbeat(
    database: Database, connection: AsyncConnection, now: float, until: float, slack: float, tick: float
) -> Uptime:
    """Writes a heartbeat in one statement, so that a gap is counted once, however many processes find it."""
    # The site may have stopped right after its last tick.
    gap = case((uptime.c.alive_until < now - slack, now + tick - uptime.c.alive_until), else_=0.0)
    change = {"alive_until": until, "downtime": uptime.c.downtime + gap}
    upsert = database.insert(uptime).values(id=1, alive_until=until, downtime=0)
    statement = upsert.on_conflict_do_update(index_elements=["id"], set_=change)
    return Uptime(*(await connection.execute(statement.returning(uptime.c.alive_until, uptime.c.downtime))).one())
