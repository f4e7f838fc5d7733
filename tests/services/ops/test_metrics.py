import logging
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select

from app.services.errors import StorageDown
from app.services.ops import metrics
from app.services.ops.metrics import Latencies
from app.services.ops.metrics_writer import ERRORS_KEPT, MetricsWriter
from app.storage.ops import metrics as metric_store
from app.storage.tables.ops import counts
from tests.support.sites import move, started_room

NOON = datetime(2026, 5, 1, 12, 0, 30, tzinfo=UTC)

logger = logging.getLogger("app.test")


@contextmanager
def recording(ctx):
    logger.addHandler(recorder := MetricsWriter(ctx))
    try:
        yield recorder
    finally:
        logger.removeHandler(recorder)


async def count(ctx, at, *seconds):
    ctx.now = lambda: at
    for each in seconds:
        ctx.counters.record_move(each)
    await MetricsWriter(ctx).store()


async def test_the_moves_of_all_processes_add_up_by_the_minute(ctx, new_ctx):
    await count(ctx, NOON - timedelta(days=2), 3)
    await count(ctx, NOON - timedelta(minutes=2), 0.004)
    await count(ctx, NOON, 0.004, 0.15)
    await count(new_ctx(), NOON, 0.004)
    activity = await metrics.activity(ctx, 3)
    assert [(each.start.minute, each.latencies.moves) for each in activity.minutes] == [(58, 1), (59, 0), (0, 3)]
    assert [activity.overall.seconds(share) for share in (0.5, 1)] == pytest.approx([0.004, 0.2])
    totals = await metrics.totals(ctx)
    assert (totals.latencies.moves, totals.move_seconds) == (5, 3.162)
    async with ctx.database.read() as connection:
        assert await connection.scalar(select(func.count(counts.c.minute.distinct()))) == 3


def test_a_latency_beyond_the_last_bucket_is_given_as_its_lower_bound():
    assert Latencies.of({"inf": 1}).seconds(0.99) == 5
    assert Latencies.of({}).seconds(0.99) is None


async def test_a_move_is_counted_once_and_waits_out_an_outage(ctx, monkeypatch):
    async def away(*_):
        raise StorageDown("cut off")

    await move(ctx, await started_room(ctx), 0, "sail 0 1")
    with monkeypatch.context() as patch, pytest.raises(StorageDown):  # noqa: PT012
        patch.setattr(metric_store, "add_counts", away)
        await MetricsWriter(ctx).store()
    for _ in range(2):
        await MetricsWriter(ctx).store()
    assert (await metrics.totals(ctx)).latencies.moves == 1


async def test_the_latest_errors_are_kept_with_their_room(ctx, new_ctx):
    with recording(ctx) as recorder:
        for _ in range(2):
            for number in range(ERRORS_KEPT):
                logger.error("Fault %d", number)
            await recorder.store()
        logger.warning("No error")
        logger.error("Lost\0 in room %s", "a" * 16, exc_info=KeyError("a card in a hand"))
        await recorder.store()
    errors = await metrics.recent_errors(new_ctx(), most=1000)
    assert len(errors) == ERRORS_KEPT
    assert (errors[0].message, errors[0].room_id) == (f"Lost  in room {'a' * 16} (KeyError)", "a" * 16)
    assert "a card" not in errors[0].traceback
    assert (await metrics.totals(ctx)).errors == 2 * ERRORS_KEPT + 1
