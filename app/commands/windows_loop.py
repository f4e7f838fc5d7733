"""The event loop for Windows, where only the proactor loop can start the bots' processes.

Python's own closes the listening socket for good if a client resets its connection before it is accepted:
https://github.com/python/cpython/issues/93821
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

_ERROR_NETNAME_DELETED = 64

_Accepted = tuple[socket.socket, Any]


def accept_next(
    accept: Callable[[socket.socket], Awaitable[_Accepted]], listener: socket.socket
) -> asyncio.Future[_Accepted]:
    """Accepts the next client that is still connected."""

    async def retry() -> _Accepted:
        while True:
            try:
                return await accept(listener)
            except OSError as error:
                if not isinstance(error, ConnectionError) and getattr(error, "winerror", 0) != _ERROR_NETNAME_DELETED:
                    raise

    return asyncio.create_task(retry())


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[_Accepted]:
            return accept_next(super().accept, listener)

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
