"""The pace of Python's cycle collector."""

import gc


def raise_thresholds() -> None:
    """Imports and moves make many small objects and next to no cycles, so the default pace is wasted."""
    gc.set_threshold(20_000, 20, 20)
