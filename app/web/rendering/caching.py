"""Decorators that cache rendered markup, and data derived from an edition, across all rooms of a process.

Each decorated function gets its own LRU cache. It must be pure and take hashable arguments. If its result depends
on the language, the renderer or translator must be among them. Results are shared, so callers must not change them.

`regions.py` adds the caching for one room and one browser: it skips a region whose arguments have not changed.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


def cache_per_edition(function: Callable[P, T]) -> Callable[P, T]:
    """For a function whose possible arguments are few and fixed by the editions, such as a card's text.

    The limit is only a safeguard: every result should fit.
    """
    return cache_fragment(max_entries=4096)(function)


def cache_fragment(max_entries: int = 1024, typed: bool = False) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For a small piece of markup that depends on a game's state and recurs across moves and rooms, such as a tile.

    Raise `max_entries` for one that has many variants. `typed` tells equal arguments such as `1` and `True` apart.
    """
    return cast("Callable[[Callable[P, T]], Callable[P, T]]", lru_cache(max_entries, typed))


def cache_large_fragment(function: Callable[P, T]) -> Callable[P, T]:
    """For kilobytes of markup that are reused only for a short while, such as the lobby's list or a QR code."""
    return cache_fragment(max_entries=64)(function)
