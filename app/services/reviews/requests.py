"""Asking for a review, and withdrawing it when its game is rewound."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from app.domain.record import Record
from app.domain.review import Review
from app.domain.transition import Transition
from app.services.errors import TooMany, Unavailable
from app.services.gameplay.history import Timeline
from app.services.reviews.games import ReviewReason, Subject
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.storage.gameplay.log import SideEffect
from app.storage.reviews import reviews

MAX_QUEUED_REVIEWS = 200
RETRY_FAILED_AFTER = timedelta(minutes=5)


class Progress(NamedTuple):
    # From 0 to 1.
    done: float
    reviews_ahead: int


async def request(ctx: AppContext, subject: Subject, timeline: Timeline, address: str) -> Review | Progress:
    """Returns the stored review, or how far it has come. The first request queues it."""
    record, digest = timeline.record, digest_of(timeline.record)
    async with ctx.database.read() as connection:
        stored = await reviews.load(connection, subject)
        if stored is not None and stored.digest == digest:
            if not stored.pending:
                return Review(record.setup.seats, stored.turns)
            if stored.failures < reviews.MAX_FAILURES:
                ahead = 0 if stored.moves_done else await reviews.count_queued(connection, stored.requested_at)
                return Progress(stored.moves_done / max(1, timeline.last), ahead)
            if ctx.now() < stored.requested_at + RETRY_FAILED_AFTER:
                raise Unavailable(ReviewReason.REVIEW_FAILED)
        queued = await reviews.count_queued(connection)
    if ctx.limits.enabled and queued >= MAX_QUEUED_REVIEWS:
        raise TooMany(ReviewReason.TOO_MANY_REVIEWS, most=MAX_QUEUED_REVIEWS)
    ctx.limits.spend(Rate.REVIEWS_PER_IP, address)
    async with ctx.database.write() as connection:
        await reviews.enqueue(ctx.database, connection, subject, digest, ctx.now())
    ctx.review_queued.set()
    return Progress(0, queued)


def digest_of(record: Record) -> str:
    moves = [tuple(played) for played in record.moves]
    return hashlib.sha256(repr((record.setup_draws, moves)).encode()).hexdigest()[:16]


def effects(_ctx: AppContext, transition: Transition) -> Sequence[SideEffect]:
    return (SideEffect(reviews.withdraw, transition.room.id),) if transition.rewound else ()
