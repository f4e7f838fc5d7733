import asyncio
import gc
import weakref
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest

from app import gc_tuning


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def heap(monkeypatch):
    """Runs the server's collections, on a heap whose size the test sets."""
    size, thresholds = {"blocks": 1000}, gc.get_threshold()
    monkeypatch.setattr(gc_tuning, "YOUNG_COLLECTION_SECONDS", 0)
    monkeypatch.setattr(gc_tuning.sys, "getallocatedblocks", lambda: size["blocks"])
    job = asyncio.create_task(gc_tuning.collect_in_short_pauses())
    await asyncio.sleep(0)
    yield size
    job.cancel()
    with suppress(asyncio.CancelledError):
        await job
    assert gc.get_threshold() == thresholds


async def let_the_timer_run():
    for _ in range(250):
        await asyncio.sleep(0)


@pytest.mark.parametrize(("cpu_seconds", "limit"), [(0, 1500), (5, 4000)], ids=["idle", "busy"])
async def test_young_garbage_goes_at_once_and_old_garbage_when_the_heap_has_grown(
    heap, monkeypatch, cpu_seconds, limit
):
    monkeypatch.setattr(gc_tuning, "time", SimpleNamespace(process_time=count(1e6, cpu_seconds).__next__))
    young, kept = weakref.ref(Cycle()), Cycle()
    await let_the_timer_run()
    assert young() is None

    old, heap["blocks"] = weakref.ref(kept), limit
    del kept
    await let_the_timer_run()
    assert old() is not None

    heap["blocks"] += 1
    await let_the_timer_run()
    assert old() is None
