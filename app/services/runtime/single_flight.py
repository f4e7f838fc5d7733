"""One load for all who ask at the same time."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any


class SingleFlight:
    """Nothing is kept once it has been loaded, so nothing goes stale."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[Any]] = {}

    def join(self, key: Hashable, load: Callable[[], Coroutine[Any, Any, Any]]) -> asyncio.Future[Any]:
        if key not in self._running:
            self._running[key] = asyncio.create_task(load())
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        # One who leaves must not cancel it for the rest.
        return asyncio.shield(self._running[key])

    async def drain(self) -> None:
        await asyncio.gather(*self._running.values(), return_exceptions=True)
