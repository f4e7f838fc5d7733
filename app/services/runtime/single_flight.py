"""Lets concurrent callers with the same key share one load."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any


class SingleFlight:
    """Shares loads that are in flight. Results are not cached, so they cannot go stale."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[Any]] = {}

    def join(self, key: Hashable, load: Callable[[], Coroutine[Any, Any, Any]]) -> asyncio.Future[Any]:
        if key not in self._running:
            self._running[key] = asyncio.create_task(load())
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        # A cancelled caller must not cancel the load for the others.
        return asyncio.shield(self._running[key])

    async def drain(self) -> None:
        await asyncio.gather(*self._running.values(), return_exceptions=True)
