"""The event that tells a socket of a change. Waking a task for each socket would add 7% to the cost of a move."""

import asyncio
from collections.abc import Callable


class ChangeEvent(asyncio.Event):
    """An event whose waiter can handle changes in a callback. A change that it handles leaves the event unset."""

    _handle: Callable[[], bool] | None = None
    _is_scheduled = False
    _failure: Exception | None = None

    async def wait_until_unhandled(self, handle: Callable[[], bool]) -> None:
        """Calls `handle` in the loop's next turn after a `set`, and returns once it gives False. For a single task."""
        self._handle = handle
        try:
            await self.wait()
        finally:
            self._handle = None
        if self._failure is not None:
            raise self._failure

    def set(self) -> None:
        if self._handle is None:
            super().set()
        elif not self._is_scheduled:
            self._is_scheduled = True
            asyncio.get_running_loop().call_soon(self._handle_or_wake)

    def _handle_or_wake(self) -> None:
        self._is_scheduled = False
        try:
            if self._handle is not None and not self.is_set() and self._handle():
                return
        except Exception as error:
            self._failure = error
        super().set()
