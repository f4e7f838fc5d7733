"""Reads a room's log without decoding it, so that a damaged row does not fail the query."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import String, bindparam, cast, func, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.log_entries import LogRow
from app.domain.room import Status
from app.storage.database import json_or_text
from app.storage.gameplay.log import ROWS_PER_QUERY, RoomSummary, read_in_pages
from app.storage.gameplay.log_codec import decode_rows
from app.storage.tables.gameplay import log
from app.storage.tables.rooms import rooms
from app.time_slices import sliced

LAST_SEQ = select(func.coalesce(func.max(log.c.seq), 0)).where(log.c.room_id == rooms.c.id).scalar_subquery()
_RAW = (
    select(log.c.seq, log.c.kind, log.c.seat, cast(log.c.data, String), cast(log.c.clock, String), log.c.created_at)
    .where(log.c.room_id == bindparam("room_id"), log.c.seq > bindparam("seq"))
    .order_by(log.c.seq)
    .limit(ROWS_PER_QUERY)
)


class RawRow(NamedTuple):
    seq: int
    kind: str
    seat: int | None
    data: str
    clock: str | None
    at: datetime


class RawLog(NamedTuple):
    summary: RoomSummary
    set_aside: bool
    # The last row's `seq`, even if that row is damaged.
    seq: int
    rows: tuple[RawRow, ...]


async def load(connection: AsyncConnection, room_id: str) -> RawLog:
    """Loads the summary and the rows as of the same `seq`, even while moves are being added."""
    head = select(LAST_SEQ, rooms.c.set_aside, *(rooms.c[field] for field in RoomSummary._fields)).where(
        rooms.c.id == room_id
    )
    seq, set_aside, status, *rest = (await connection.execute(head)).one()
    fields = [tuple(each) if isinstance(each, list) else each for each in rest]
    stored = await read_in_pages(connection, _RAW, room_id, 0)
    rows = [RawRow(*row) async for row in sliced(stored) if row[0] <= seq]
    return RawLog(RoomSummary._make([Status(status), *fields]), set_aside, seq, tuple(rows))


async def set_damaged(connection: AsyncConnection, room_id: str, damaged: bool, checked_log: RawLog) -> None:
    """Sets the `set_aside` flag, unless the log has grown since it was checked: a new row may have repaired it."""
    same = literal(checked_log.seq) == LAST_SEQ
    await connection.execute(update(rooms).where(rooms.c.id == room_id, same).values(set_aside=damaged))


async def decode(raws: Sequence[RawRow]) -> Iterator[LogRow]:
    """The iterator raises at the first row that is missing or unreadable."""
    parsed = [(*raw[:3], json_or_text(raw.data), raw.clock and json_or_text(raw.clock)) async for raw in sliced(raws)]
    return decode_rows(parsed, 0)
