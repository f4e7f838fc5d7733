"""Spreads long work over many turns of the event loop, so that other rooms do not wait for them.

A thread would not do: the loop would wait 5 ms for the interpreter's lock after each of its system calls.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import TypeVar

SLICE_SECONDS = 0.002
EVENTS_PER_TURN = 20

T = TypeVar("T")


async def sliced(items: Iterable[T]) -> AsyncIterator[T]:
    """Yields the items, and lets other tasks run whenever making and using them has taken `SLICE_SECONDS`."""
    pause_at = time.perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() >= pause_at:
            await asyncio.sleep(0)
            pause_at = time.perf_counter() + SLICE_SECONDS


async def last_of(items: Iterable[T]) -> T:
    """There must be at least one item."""
    async for item in sliced(items):
        last = item
    return last


def set_gradually(events: Sequence[asyncio.Event], first: int = 0) -> None:
    """Sets a few events now and in each next turn of the loop, so that their tasks do not all run in one."""
    end = first + EVENTS_PER_TURN
    for event in events[first:end]:
        event.set()
    if end < len(events):
        asyncio.get_running_loop().call_soon(set_gradually, events, end)
