"""Queries for the counters, gauges and logged errors of all server processes."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.ops import counts, errors, gauges

ALL_TIME = 0


class Count(NamedTuple):
    minute: int
    name: str
    label: str
    amount: int


class Gauges(NamedTuple):
    processes: int
    sockets: int
    watched_rooms: int


class LoggedError(NamedTuple):
    id: str
    at: datetime
    message: str
    room_id: str | None
    request_id: str | None
    traceback: str | None


async def add_counts(database: Database, connection: AsyncConnection, rows: Sequence[Count]) -> None:
    insert = database.insert(counts)
    add = insert.on_conflict_do_update(
        index_elements=list(counts.primary_key), set_={"amount": counts.c.amount + insert.excluded.amount}
    )
    # Sort the rows, so that two processes lock them in the same order and cannot deadlock.
    await connection.execute(add, [count._asdict() for count in sorted(rows)])


async def counts_between(connection: AsyncConnection, first: int, last: int) -> list[Count]:
    return [Count(*row) for row in await connection.execute(select(counts).where(counts.c.minute.between(first, last)))]


async def delete_counts(connection: AsyncConnection, before: int) -> None:
    await connection.execute(delete(counts).where(counts.c.minute > ALL_TIME, counts.c.minute < before))


async def set_gauges(database: Database, connection: AsyncConnection, process: str, now: Mapping[str, object]) -> None:
    insert = database.insert(gauges).values(process=process, **now)
    await connection.execute(insert.on_conflict_do_update(index_elements=["process"], set_=dict(now)))


async def gauges_since(connection: AsyncConnection, since: datetime) -> Gauges:
    sums = (func.coalesce(func.sum(column), 0) for column in (gauges.c.sockets, gauges.c.watched_rooms))
    return Gauges(*(await connection.execute(select(func.count(), *sums).where(gauges.c.seen_at >= since))).one())


async def delete_gauges(connection: AsyncConnection, before: datetime) -> None:
    await connection.execute(delete(gauges).where(gauges.c.seen_at < before))


async def add_errors(database: Database, connection: AsyncConnection, rows: Sequence[LoggedError], keep: int) -> None:
    await connection.execute(database.insert(errors).on_conflict_do_nothing(), [error._asdict() for error in rows])
    surplus = select(errors.c.id).order_by(errors.c.at.desc()).offset(keep)
    await connection.execute(delete(errors).where(errors.c.id.in_(surplus.correlate(None))))


async def errors_since(connection: AsyncConnection, since: datetime, limit: int) -> list[LoggedError]:
    latest = select(errors).where(errors.c.at >= since).order_by(errors.c.at.desc()).limit(limit)
    return [LoggedError(*row) for row in await connection.execute(latest)]
