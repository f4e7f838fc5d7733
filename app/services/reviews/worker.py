"""Works out the queued reviews, one at a time in each process, in pieces that wait behind every other job."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from app.bots.review import review_piece
from app.domain.errors import Refusal
from app.domain.review import Review
from app.services.errors import StorageDown
from app.services.gameplay.history import Timeline
from app.services.reviews.games import reviewable
from app.services.reviews.requests import digest_of
from app.services.runtime.context import AppContext
from app.services.runtime.worker_pool import Priority
from app.storage.reviews import reviews
from app.storage.reviews.reviews import StoredReview

PIECE_SECONDS = 0.5
# The limit is generous: a piece must finish its turn, and workers run at a low priority.
_PIECE_TIMEOUT_SECONDS = 60
# A lease only avoids duplicate work: each piece is stored by compare-and-set.
LEASE = timedelta(seconds=15)
_POLL_SECONDS = 5

logger = logging.getLogger(__name__)


async def run(ctx: AppContext) -> None:
    while True:
        ctx.review_queued.clear()
        with suppress(StorageDown):
            await work_off_queue(ctx)
        # Polling finds the reviews that another process has left behind.
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                await ctx.review_queued.wait()


async def work_off_queue(ctx: AppContext) -> None:
    while True:
        async with ctx.database.read() as connection:
            review_id = await reviews.next_due(connection, ctx.now())
        if review_id is None:
            return
        async with ctx.database.write() as connection:
            claimed = await reviews.claim(connection, review_id, ctx.now(), ctx.now() + LEASE)
        if claimed is not None:
            await _work_out(ctx, claimed)


async def _work_out(ctx: AppContext, stored: StoredReview) -> None:
    timeline = await _game_of(ctx, stored)
    if timeline is None:
        async with ctx.database.write() as connection:
            await reviews.drop(connection, stored)
        return
    while stored.pending and stored.failures < reviews.MAX_FAILURES:
        before, stored = stored, await _with_next_piece(ctx, timeline, stored)
        async with ctx.database.write() as connection:
            if not await reviews.advance(connection, before, stored, ctx.now() + LEASE):
                return
            if not (stored.pending or stored.subject.is_upload or timeline.room.forked):
                seats = enumerate(Review(timeline.record.setup.seats, stored.turns).seats)
                own = {
                    seat: each
                    for seat, each in seats
                    if each.judged_decisions and seat not in timeline.record.left_to_bot
                }
                await reviews.set_accuracies(connection, stored.subject.id, own)


async def _game_of(ctx: AppContext, stored: StoredReview) -> Timeline | None:
    """None if the game has been rewound, is damaged, or was an upload that has expired."""
    try:
        timeline = await reviewable(ctx, stored.subject)
    except Refusal:
        return None
    return timeline if digest_of(timeline.record) == stored.digest else None


async def _with_next_piece(ctx: AppContext, timeline: Timeline, stored: StoredReview) -> StoredReview:
    job = (timeline.session_after(stored.moves_done).match, timeline.record, stored.moves_done, PIECE_SECONDS)
    try:
        turns, done = await ctx.bot_pool.run(Priority.BACKGROUND, review_piece, *job, seconds=_PIECE_TIMEOUT_SECONDS)
    except Exception as error:
        logger.error("The review of %s failed after move %d (%r).", stored.subject.id, stored.moves_done, error)
        return stored._replace(failures=stored.failures + 1)
    return stored._replace(turns=(*stored.turns, *turns), moves_done=done, pending=done < timeline.last)
