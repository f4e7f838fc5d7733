"""Tuning of Python's cyclic garbage collector."""

import asyncio
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

YOUNG_COLLECTION_SECONDS = 0.1
_YOUNG_COLLECTIONS_PER_HEAP_CHECK = 100
# A process is idle if it used less processor time than this between two checks of the heap.
_IDLE_CPU_SECONDS = 0.2
_GROWTH_WHEN_IDLE, _GROWTH_WHEN_BUSY = 1.5, 4
_NEVER = 2**31 - 1


def raise_thresholds() -> None:
    """Makes collections rarer, because imports and moves create many small objects but almost no cycles."""
    gc.set_threshold(20_000, 1, 200)


async def collect_in_short_pauses() -> None:
    """For a server, whose event loop stands still during a collection.

    Python's thresholds count the heap's growth. A move replaces objects and adds few, so a high threshold lets young
    objects pile up, and a low one looks at each move's objects twice. A timer does neither. A full collection is
    long, so it waits until the heap has grown, and if possible for an idle moment.
    """
    thresholds, heap_size = gc.get_threshold(), sys.getallocatedblocks()
    gc.set_threshold(5000, 0, _NEVER)
    try:
        while True:
            cpu_before = time.process_time()
            for _ in range(_YOUNG_COLLECTIONS_PER_HEAP_CHECK):
                await asyncio.sleep(YOUNG_COLLECTION_SECONDS)
                gc.collect(1)
            is_idle = time.process_time() - cpu_before < _IDLE_CPU_SECONDS
            if sys.getallocatedblocks() > heap_size * (_GROWTH_WHEN_IDLE if is_idle else _GROWTH_WHEN_BUSY):
                gc.collect()
                heap_size = sys.getallocatedblocks()
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def long_lived() -> Iterator[None]:
    """For start-up, whose objects last as long as the process: no collection looks at them, in the block or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
