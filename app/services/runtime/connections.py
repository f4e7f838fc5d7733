"""The sockets that are open in this process: whose they are, and which room they show."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from cachetools import TTLCache

# Used in place of a user id to disconnect all users.
EVERYONE = "*"
_MAX_REMEMBERED = 100_000
_REMEMBERED_SECONDS = 600


@dataclass(eq=False, slots=True)
class SocketConnection:
    number: int
    user_id: str | None
    room_id: str | None
    changed: asyncio.Event
    # Once set, the socket must neither send updates nor handle frames.
    cut: bool = False
    # The process is shutting down: the socket sends any pending update, and closes.
    parting: bool = False


class ConnectionRegistry:
    def __init__(self) -> None:
        self.open: set[SocketConnection] = set()
        # Rooms that a user opened or left in another process since their presence was loaded.
        self.stale_rooms: set[str] = set()
        # Set when a socket opens, or a room's presence goes stale.
        self.changed = asyncio.Event()
        self._numbers = count()
        self._obeyed: TTLCache[str, None] = TTLCache(_MAX_REMEMBERED, _REMEMBERED_SECONDS)
        self._cut_at: TTLCache[str | None, float] = TTLCache(_MAX_REMEMBERED, _REMEMBERED_SECONDS)

    @contextmanager
    def held(
        self, user_id: str | None, room_id: str | None, changed: asyncio.Event, arrived: float
    ) -> Iterator[SocketConnection]:
        """Registers an open socket.

        `arrived` is a monotonic time from before the token check, so that a disconnect since then still applies.
        """
        cut = any(whom in self._cut_at and self._cut_at[whom] >= arrived for whom in (user_id, EVERYONE))
        line = SocketConnection(next(self._numbers), user_id, room_id, changed, cut)
        self.open.add(line)
        self.changed.set()
        try:
            yield line
        finally:
            self.open.discard(line)

    def cut(self, eviction_id: str, user_id: str) -> None:
        """Marks the user's sockets as revoked. Idempotent per `disconnect_id`."""
        if eviction_id in self._obeyed:
            return
        self._obeyed[eviction_id] = None
        self._cut_at[user_id] = time.monotonic()
        for line in self.open:
            if user_id in (line.user_id, EVERYONE):
                line.cut = True
                line.changed.set()
