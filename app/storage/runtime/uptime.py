"""The one row through which all processes agree on site time."""

from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.rooms import rooms
from app.storage.tables.runtime import uptime


class Heartbeat(NamedTuple):
    """Its fields are the columns of `uptime`."""

    alive_until: float
    downtime: float
    written_at: float | None

    @property
    def valid_until(self) -> float:
        """In site time."""
        return self.alive_until - self.downtime


_HEARTBEAT = select(*(uptime.c[name] for name in Heartbeat._fields))
_READ = _HEARTBEAT.add_columns(select(func.min(rooms.c.due)).scalar_subquery())


async def read(connection: AsyncConnection) -> tuple[Heartbeat | None, float | None]:
    """Returns the latest heartbeat, and the earliest time at which any game's deadline or reminder is due."""
    row = (await connection.execute(_READ)).first()
    return (None, None) if row is None else (Heartbeat(row[0], row[1], row[2]), row[3])


async def read_for_update(connection: AsyncConnection) -> Heartbeat | None:
    row = (await connection.execute(_HEARTBEAT.with_for_update())).first()
    return None if row is None else Heartbeat(*row)


async def write(database: Database, connection: AsyncConnection, heartbeat: Heartbeat) -> None:
    insert = database.insert(uptime).values(id=1, **heartbeat._asdict())
    await connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=heartbeat._asdict()))
