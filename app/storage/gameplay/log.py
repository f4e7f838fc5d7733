"""The games' logs. A row is unique by room and `seq`, which settles any race between two changes."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.clock import Clock
from app.domain.log_entries import LogEntry, LogRow
from app.domain.room import Status
from app.storage.bots.leases import LEASE
from app.storage.database import Database
from app.storage.gameplay.log_codec import decode_rows, encode
from app.storage.tables.gameplay import log
from app.storage.tables.rooms import rooms
from app.time_slices import sliced

ROWS_PER_QUERY = 500

SideEffectWriter = Callable[[Database, AsyncConnection, Sequence[Any]], Awaitable[None]]


class RoomSummary(NamedTuple):
    """Game state copied from the log into the room's row, so that queries need no replay."""

    status: Status
    to_move: tuple[int, ...]
    resigned: tuple[int, ...]
    server_to_move: bool
    awaited: int
    deadlines: tuple[float | None, ...]
    halted: bool
    due: float | None


class SideEffect(NamedTuple):
    """Data stored atomically with a log entry. `write` is called once per batch, with all its rows."""

    write: SideEffectWriter
    row: Any


class LogAppend(NamedTuple):
    room_id: str
    seq: int
    change: LogEntry
    at: datetime
    # Set only when they change, which most moves avoid.
    summary: RoomSummary | None = None
    clock: Clock | None = None
    effects: tuple[SideEffect, ...] = ()


_SINCE = (
    select(log.c.seq, log.c.kind, log.c.seat, log.c.data, log.c.clock)
    .where(log.c.room_id == bindparam("room_id"), log.c.seq > bindparam("seq"))
    .order_by(log.c.seq)
    .limit(ROWS_PER_QUERY)
)
_SUMMARISE = update(rooms).where(rooms.c.id == bindparam("room_id"))


async def since(connection: AsyncConnection, room_id: str, seq: int) -> list[LogRow]:
    return [row async for row in sliced(decode_rows(await read_in_pages(connection, _SINCE, room_id, seq), seq))]


async def read_in_pages(connection: AsyncConnection, page: Executable, room_id: str, seq: int) -> list[Sequence[Any]]:
    """Reads the rows after `seq`. The event loop would stand still while a long log's rows were converted at once.

    `page` selects the next `ROWS_PER_QUERY` rows of `room_id` after `seq`, with their own `seq` as the first column.
    """
    rows: list[Sequence[Any]] = []
    while True:
        found = (await connection.execute(page, {"room_id": room_id, "seq": rows[-1][0] if rows else seq})).all()
        rows.extend(map(tuple, found))
        if len(found) < ROWS_PER_QUERY:
            return rows


async def append(database: Database, connection: AsyncConnection, appends: Sequence[LogAppend]) -> set[str]:
    """Appends at most one row per room, and returns the ids of the rooms whose `seq` was still free."""
    # Sort, so that all processes lock rows in one order and two batches cannot deadlock.
    appends = sorted(appends, key=lambda each: each.room_id)
    won = set(await connection.scalars(_insert(database), [log_row(each) for each in appends]))
    appends = [each for each in appends if each.room_id in won]
    if summaries := [summary_row(each, each.summary) for each in appends if each.summary is not None]:
        await connection.execute(_SUMMARISE, summaries)
    effects: defaultdict[SideEffectWriter, list[Any]] = defaultdict(list)
    for write, row in (effect for each in appends for effect in each.effects):
        effects[write].append(row)
    # Writers lock rows too, so they also run in one order.
    for write in sorted(effects, key=lambda each: each.__module__):
        await write(database, connection, effects[write])
    return won


async def add_first_rows(connection: AsyncConnection, room_id: str, changes: Sequence[LogEntry], at: datetime) -> None:
    """Begins a new room's log. The rows have no side effects."""
    for first in range(0, len(changes), ROWS_PER_QUERY):
        page = enumerate(changes[first : first + ROWS_PER_QUERY], first + 1)
        await connection.execute(log.insert(), [log_row(LogAppend(room_id, seq, each, at)) for seq, each in page])


@lru_cache(maxsize=1)
def _insert(database: Database) -> Executable:
    return database.insert(log).on_conflict_do_nothing().returning(log.c.room_id)


def log_row(each: LogAppend) -> dict[str, object]:
    return {"room_id": each.room_id, "seq": each.seq, "created_at": each.at, **encode(each.change, each.clock)}


def summary_row(each: LogAppend, summary: RoomSummary) -> dict[str, object]:
    moments = {"waiting_since": each.at, "lease_until": each.at + LEASE}
    return {"room_id": each.room_id, "summary_seq": each.seq, **moments, **summary._asdict()}
