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
    # Once set, the socket must neither render updates nor handle frames.
    revoked: bool = False
    # The process is shutting down: the socket sends any pending update, and closes.
    shutting_down: bool = False


class ConnectionRegistry:
    def __init__(self) -> None:
        self.open: set[SocketConnection] = set()
        # Rooms that a user opened or left in another process since their presence was loaded.
        self.stale_rooms: set[str] = set()
        # Set when a socket opens, or a room's presence goes stale.
        self.changed = asyncio.Event()
        self._numbers = count()
        self._applied: TTLCache[str, None] = TTLCache(_MAX_REMEMBERED, _REMEMBERED_SECONDS)
        self._revoked_at: TTLCache[str | None, float] = TTLCache(_MAX_REMEMBERED, _REMEMBERED_SECONDS)

    @contextmanager
    def register(
        self, user_id: str | None, room_id: str | None, changed: asyncio.Event, arrived: float
    ) -> Iterator[SocketConnection]:
        """Registers an open socket.

        `arrived` is a monotonic time from before the token check, so that a disconnect since then still applies.
        """
        revoked = any(key in self._revoked_at and self._revoked_at[key] >= arrived for key in (user_id, EVERYONE))
        connection = SocketConnection(next(self._numbers), user_id, room_id, changed, revoked)
        self.open.add(connection)
        self.changed.set()
        try:
            yield connection
        finally:
            self.open.discard(connection)

    def revoke(self, disconnect_id: str, user_id: str) -> None:
        """Marks the user's sockets as revoked. Idempotent per `disconnect_id`."""
        if disconnect_id in self._applied:
            return
        self._applied[disconnect_id] = None
        self._revoked_at[user_id] = time.monotonic()
        for connection in self.open:
            if user_id in (connection.user_id, EVERYONE):
                connection.revoked = True
                connection.changed.set()
