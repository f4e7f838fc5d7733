"""Stored reviews. A review that is still being worked out is also an entry in the workers' queue."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.review import ReviewedTurn, SeatSummary
from app.storage.database import Database
from app.storage.tables.reviews import accuracies, reviews

MAX_FAILURES = 3

_QUEUED = reviews.c.pending & (reviews.c.failures < MAX_FAILURES)


class Subject(NamedTuple):
    """The game that is reviewed."""

    id: str
    is_upload: bool = False


class StoredReview(NamedTuple):
    subject: Subject
    digest: str
    moves_done: int
    pending: bool
    turns: tuple[ReviewedTurn, ...]
    failures: int
    requested_at: datetime


async def load(connection: AsyncConnection, subject: Subject) -> StoredReview | None:
    row = (await connection.execute(select(reviews).where(reviews.c.id == subject.id))).first()
    return None if row is None else _stored(row)


async def enqueue(
    database: Database, connection: AsyncConnection, subject: Subject, digest: str, now: datetime
) -> None:
    """Replaces a review of other moves, or one that has failed. Any other is left alone."""
    fresh = {"digest": digest, "moves_done": 0, "pending": True, "turns": "[]", "failures": 0}
    fresh |= {"requested_at": now, "lease_until": now}
    useless = (reviews.c.digest != digest) | (reviews.c.failures >= MAX_FAILURES)
    upsert = database.insert(reviews).values(**subject._asdict(), **fresh)
    await connection.execute(upsert.on_conflict_do_update(index_elements=["id"], set_=fresh, where=useless))


async def count_queued(connection: AsyncConnection, before: datetime | None = None) -> int:
    earlier = () if before is None else (reviews.c.requested_at < before,)
    return await connection.scalar(select(func.count()).select_from(reviews).where(_QUEUED, *earlier)) or 0


async def next_due(connection: AsyncConnection, now: datetime) -> str | None:
    due = select(reviews.c.id).where(_QUEUED, reviews.c.lease_until <= now)
    review_id: str | None = await connection.scalar(due.order_by(reviews.c.requested_at).limit(1))
    return review_id


async def claim(connection: AsyncConnection, review_id: str, now: datetime, until: datetime) -> StoredReview | None:
    """A compare-and-set, so each review goes to one caller."""
    change = update(reviews).where(reviews.c.id == review_id, _QUEUED, reviews.c.lease_until <= now)
    row = (await connection.execute(change.values(lease_until=until).returning(*reviews.c))).first()
    return None if row is None else _stored(row)


async def advance(connection: AsyncConnection, before: StoredReview, after: StoredReview, until: datetime) -> bool:
    """Stores a review's progress, and renews its lease. False if the review is no longer as it was."""
    progress = {"moves_done": after.moves_done, "pending": after.pending, "failures": after.failures}
    turns = json.dumps([turn._asdict() for turn in after.turns], separators=(",", ":"))
    change = update(reviews).where(_unchanged(before)).values(**progress, turns=turns, lease_until=until)
    return bool((await connection.execute(change)).rowcount)


async def drop(connection: AsyncConnection, review: StoredReview) -> None:
    await connection.execute(delete(reviews).where(_unchanged(review)))


async def set_accuracies(connection: AsyncConnection, room_id: str, by_seat: Mapping[int, SeatSummary]) -> None:
    await connection.execute(delete(accuracies).where(accuracies.c.room_id == room_id))
    for seat, summary in by_seat.items():
        row = {"room_id": room_id, "seat": seat, "accuracy": summary.accuracy, "luck": summary.luck}
        await connection.execute(insert(accuracies), row)


async def withdraw(_: Database, connection: AsyncConnection, room_ids: Sequence[str]) -> None:
    await connection.execute(delete(reviews).where(reviews.c.id.in_(room_ids)))
    await connection.execute(delete(accuracies).where(accuracies.c.room_id.in_(room_ids)))


def _unchanged(review: StoredReview) -> ColumnElement[bool]:
    same_moves = (reviews.c.id == review.subject.id) & (reviews.c.digest == review.digest)
    return same_moves & reviews.c.pending & (reviews.c.moves_done == review.moves_done)


def _stored(row: Row[Any]) -> StoredReview:
    turns = tuple(map(_turn, json.loads(row.turns)))
    subject = Subject(row.id, row.is_upload)
    return StoredReview(subject, row.digest, row.moves_done, row.pending, turns, row.failures, row.requested_at)


def _turn(stored: Mapping[str, Any]) -> ReviewedTurn:
    fields: dict[str, Any] = {name: tuple(each) if isinstance(each, list) else each for name, each in stored.items()}
    return ReviewedTurn(**fields)
