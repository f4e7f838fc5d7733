"""Who has a room open, and waking their sockets."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from heapq import nsmallest

from app.domain.room import Room, User
from app.services.runtime.room_view import Presence
from app.time_slices import set_gradually

# Up to this many sockets are told of each spectator at once.
SMALL_AUDIENCE = 10
# A larger audience is told after this time for each of its sockets. So arrivals cost a room at most 50 frames a
# second, whatever its size.
BATCH_SECONDS_PER_SOCKET = 0.02
MAX_SPECTATOR_NAMES = 50


class Audience:
    """A player who comes or goes shows at once. Spectators who do are batched."""

    def __init__(self, room: Room) -> None:
        self.watchers: set[asyncio.Event] = set()
        self.presence = Presence()
        self._room = room
        self._local: Counter[User | None] = Counter()
        self._remote: Counter[User | None] = Counter()
        self._batch: asyncio.TimerHandle | None = None

    @contextmanager
    def joined_by(self, user: User | None, changed: asyncio.Event) -> Iterator[None]:
        self.watchers.add(changed)
        self._local[user] += 1
        self._announce(urgent=self._seat_of(user) is not None)
        try:
            yield
        finally:
            self.watchers.discard(changed)
            self._local[user] -= 1
            if not self._local[user]:
                del self._local[user]
            if not self.watchers:
                self._remote = Counter()
            self._announce(urgent=self._seat_of(user) is not None)

    def set_remote(self, present: Counter[User | None]) -> None:
        """Sets who has the room open in other processes. Only a watched room is kept up to date."""
        if self.watchers and present != self._remote:
            came_or_went, self._remote = present.keys() ^ self._remote.keys(), present
            self._announce(urgent=any(self._seat_of(user) is not None for user in came_or_went))

    def room_changed(self, room: Room) -> None:
        """Wakes every socket. A waiting batch goes along, since that costs no further frame."""
        if room is not self._room or self._batch is not None:
            self._room = room
            self._recount()
        set_gradually(tuple(self.watchers))

    def _announce(self, urgent: bool) -> None:
        if urgent or len(self.watchers) <= SMALL_AUDIENCE:
            before = self.presence
            self._recount()
            if self.presence != before:
                set_gradually(tuple(self.watchers))
        elif self._batch is None:
            delay = len(self.watchers) * BATCH_SECONDS_PER_SOCKET
            self._batch = asyncio.get_running_loop().call_later(delay, self._announce, True)

    def _recount(self) -> None:
        if self._batch is not None:
            self._batch.cancel()
            self._batch = None
        users = {user.id: user for user in (*self._local, *self._remote) if user is not None}
        seats = {user_id: self._room.seats_of(user_id) for user_id in users}
        names = [users[user_id].name for user_id, played in seats.items() if not played]
        listed = tuple(nsmallest(MAX_SPECTATOR_NAMES, names))
        self.presence = Presence(
            frozenset(seat for played in seats.values() for seat in played),
            listed,
            self._local[None] + self._remote[None] + len(names) - len(listed),
        )

    def _seat_of(self, user: User | None) -> int | None:
        return None if user is None else self._room.seat_of(user.id)
