"""Tuning of Python's cyclic garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def raise_thresholds() -> None:
    """Makes collections rarer, because imports and moves create many small objects but almost no cycles."""
    gc.set_threshold(20_000, 1, 200)


def keep_pauses_short() -> None:
    """For a server, whose event loop stands still during a collection.

    The two young generations stay small, so each takes about a millisecond. A full collection is long, and so is
    rare: at most one for every 2.8 million objects that the heap gains.
    """
    gc.set_threshold(200, 0, 7000)


@contextmanager
def long_lived() -> Iterator[None]:
    """For start-up, whose objects last as long as the process: no collection looks at them, in the block or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
