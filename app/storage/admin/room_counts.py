"""Room counts and load samples. Old rooms are counted in a periodic snapshot, and only newer ones on each call."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Status
from app.storage.database import Database
from app.storage.tables.admin import count_snapshots, load_samples
from app.storage.tables.rooms import rooms

_ENDED = (Status.FINISHED, Status.ABANDONED)
_DAY = timedelta(days=1)


class CountsSnapshot(NamedTuple):
    taken_at: datetime
    ended: dict[str, int]
    opened: dict[str, int]


class RoomCounts(NamedTuple):
    by_status: dict[Status, int]
    opened: dict[date, int]


class RoomBacklog(NamedTuple):
    rooms: int
    # How long the oldest of these rooms has waited.
    seconds: float


class LoadSample(NamedTuple):
    minute: int
    online: int
    outbox: int
    bots: int
    deadlines: int


_NO_SNAPSHOT = CountsSnapshot(datetime(1970, 1, 1, tzinfo=UTC), {}, {})


async def count_before(connection: AsyncConnection, moment: datetime, days: Sequence[date]) -> CountsSnapshot:
    ended = await _by_status(connection, rooms.c.status.in_(_ENDED) & (rooms.c.waiting_since < moment))
    return CountsSnapshot(moment, dict(ended), dict(await _by_day(connection, days, rooms.c.created_at < moment)))


async def save_snapshot(database: Database, connection: AsyncConnection, snapshot: CountsSnapshot) -> None:
    insert = database.insert(count_snapshots).values(id=1, **snapshot._asdict())
    await connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=snapshot._asdict()))


async def last_snapshot(connection: AsyncConnection) -> CountsSnapshot:
    row = (
        await connection.execute(select(count_snapshots.c.taken_at, count_snapshots.c.ended, count_snapshots.c.opened))
    ).first()
    return _NO_SNAPSHOT if row is None else CountsSnapshot(*row)


async def counts(connection: AsyncConnection, days: Sequence[date]) -> RoomCounts:
    taken_at, ended, opened = await last_snapshot(connection)
    statuses = Counter(ended)
    statuses += await _by_status(connection, rooms.c.status.in_((Status.OPEN, Status.PLAYING)))
    statuses += await _by_status(connection, rooms.c.status.in_(_ENDED) & (rooms.c.waiting_since >= taken_at))
    since = [day for day in days if day >= taken_at.date()]
    by_day = Counter(opened) + await _by_day(connection, since, rooms.c.created_at >= taken_at)
    return RoomCounts({status: statuses[status] for status in Status}, {day: by_day[str(day)] for day in days})


async def bot_backlog(connection: AsyncConnection, now: datetime) -> RoomBacklog:
    query = select(func.count(), func.min(rooms.c.waiting_since)).where(rooms.c.server_to_move, ~rooms.c.set_aside)
    count, first = (await connection.execute(query)).one()
    return RoomBacklog(count, max(0, (now - first).total_seconds()) if count else 0)


async def deadline_backlog(connection: AsyncConnection, site_time: float) -> RoomBacklog:
    query = select(func.count(), func.min(rooms.c.due)).where(rooms.c.due <= site_time, ~rooms.c.set_aside)
    count, first = (await connection.execute(query)).one()
    return RoomBacklog(count, site_time - first if count else 0)


async def save_sample(database: Database, connection: AsyncConnection, sample: LoadSample, delete_before: int) -> None:
    await connection.execute(database.insert(load_samples).on_conflict_do_nothing(), sample._asdict())
    await connection.execute(delete(load_samples).where(load_samples.c.minute < delete_before))


async def samples_since(connection: AsyncConnection, minute: int) -> list[LoadSample]:
    return [
        LoadSample(*row)
        for row in await connection.execute(select(load_samples).where(load_samples.c.minute >= minute))
    ]


async def _by_status(connection: AsyncConnection, condition: ColumnElement[bool]) -> Counter[str]:
    query = select(rooms.c.status, func.count()).where(condition).group_by(rooms.c.status)
    return Counter(dict((await connection.execute(query)).all()))


async def _by_day(connection: AsyncConnection, days: Sequence[date], condition: ColumnElement[bool]) -> Counter[str]:
    if not days:
        return Counter()
    starts = [datetime.combine(day, time(), UTC) for day in days]
    each = [func.count().filter(rooms.c.created_at >= start, rooms.c.created_at < start + _DAY) for start in starts]
    # Listing every status lets the query use the index on (status, created_at).
    query = select(*each).where(rooms.c.status.in_(tuple(Status)), rooms.c.created_at >= starts[0], condition)
    return Counter(dict(zip(map(str, days), (await connection.execute(query)).one(), strict=True)))
