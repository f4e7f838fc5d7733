"""The event that tells a socket of a change. Waking a task for each socket would cost a tenth of a move's time."""

import asyncio
from collections.abc import Callable


class ChangeEvent(asyncio.Event):
    """An event whose waiter can deal with most changes in a callback, and sleep on."""

    _handle: Callable[[], bool] | None = None
    _failure: Exception | None = None

    async def wait_until_unhandled(self, handle: Callable[[], bool]) -> None:
        """Calls `handle` soon after each `set`, until it returns False or raises. Only one task may wait so."""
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
        else:
            asyncio.get_running_loop().call_soon(self._handle_or_wake)

    def _handle_or_wake(self) -> None:
        try:
            if self._handle is not None and not self.is_set() and self._handle():
                return
        except Exception as error:
            self._failure = error
        super().set()
