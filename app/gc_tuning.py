"""Tuning of Python's cyclic garbage collector."""

import gc


def raise_thresholds() -> None:
    """Makes collections rarer, because imports and moves create many small objects but almost no cycles."""
    gc.set_threshold(20_000, 20, 20)
