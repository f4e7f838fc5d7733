"""Lets concurrent callers with the same key share one load."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

from app.time_slices import set_gradually


class SingleFlight:
    """Shares loads that are in flight. Results are not cached, so they cannot go stale."""

    def __init__(self) -> None:
        # By key: the load, and an event for each caller that waits for it.
        self._running: dict[Hashable, tuple[asyncio.Task[Any], list[asyncio.Event]]] = {}

    async def join(self, key: Hashable, load: Callable[[], Coroutine[Any, Any, Any]]) -> Any:
        """A cancelled caller does not cancel the load for the others."""
        if key not in self._running:
            self._running[key] = (asyncio.create_task(load()), [])
            self._running[key][0].add_done_callback(lambda _: self._finish(key))
        task, waiting = self._running[key]
        waiting.append(done := asyncio.Event())
        await done.wait()
        return task.result()

    def _finish(self, key: Hashable) -> None:
        task, waiting = self._running.pop(key)
        if not task.cancelled():
            # Marks a failure as seen, or asyncio would log it if every caller has left.
            task.exception()
        set_gradually(waiting)

    async def drain(self) -> None:
        await asyncio.gather(*(task for task, _ in self._running.values()), return_exceptions=True)
