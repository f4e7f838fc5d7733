"""Tuning of Python's cyclic garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def raise_thresholds() -> None:
    """Makes collections rarer, because imports and moves create many small objects but almost no cycles."""
    # The middle generation stays small, or collecting it would stall the event loop after a long game was loaded.
    gc.set_threshold(20_000, 1, 200)


@contextmanager
def long_lived() -> Iterator[None]:
    """For start-up, whose objects last as long as the process: no collection looks at them, in the block or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
