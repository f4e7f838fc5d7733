"""The cached lobby: loaded once for all subscribers, each of whom is woken only when their view changes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from app.domain.room import Room, User
from app.storage.database import Database
from app.storage.rooms import room_lists
from app.storage.rooms.room_lists import LobbyFilter

ROOMS_SHOWN = 20
# An open room is hidden after this long without activity, unless its pace is slow.
MAX_IDLE_TIME = timedelta(days=1)
_ALL = LobbyFilter()


@dataclass(eq=False)
class LobbySubscription:
    user: User | None
    # None if the subscriber follows only their own rooms.
    selection: LobbyFilter | None
    public: tuple[Room, ...]
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    # Changes whenever the user's own rooms do.
    fingerprint: object = None


class LobbyCache:
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database = database
        self._now = now
        # By filter (there are few): the change count at load time, and the rooms.
        self._public: dict[LobbyFilter, tuple[int, tuple[Room, ...]]] = {}
        self._subscribers: set[LobbySubscription] = set()
        self._loading = asyncio.Lock()
        self._changes = 1
        # Set while subscribers may need an update.
        self.due = asyncio.Event()

    def invalidate(self) -> None:
        self._changes += 1
        self.due.set()

    async def current(self, selection: LobbyFilter | None = _ALL) -> tuple[Room, ...]:
        if selection is None:
            return ()
        wanted = self._changes
        async with self._loading:
            loaded, known = self._public.get(selection, (0, ()))
            if loaded < wanted:
                changes = self._changes
                async with self._database.read() as connection:
                    listed = await room_lists.lobby_rooms(
                        connection, selection, self._now() - MAX_IDLE_TIME, ROOMS_SHOWN
                    )
                # Zero the counters, so that chat alone does not make a room compare as changed.
                public = tuple(replace(each.room, version=0, message_count=0) for each in listed)
                self._public[selection] = changes, known if public == known else public
        return self._public[selection][1]

    @asynccontextmanager
    async def subscribe(
        self, user: User | None, selection: LobbyFilter | None = _ALL
    ) -> AsyncIterator[LobbySubscription]:
        subscriber = LobbySubscription(user, selection, await self.current(selection))
        self._subscribers.add(subscriber)
        try:
            yield subscriber
        finally:
            self._subscribers.discard(subscriber)

    async def notify_subscribers(self) -> None:
        self.due.clear()
        subscribers = list(self._subscribers)
        if not subscribers:
            return
        shown = {
            selection: await self.current(selection)
            for selection in {subscriber.selection for subscriber in subscribers}
        }
        user_ids, minute = (
            list({subscriber.user.id for subscriber in subscribers if subscriber.user}),
            self._now().minute,
        )
        async with self._database.read() as connection:
            fingerprints = await room_lists.fingerprints(connection, user_ids, minute)
        for subscriber in subscribers:
            public, fingerprint = shown[subscriber.selection], subscriber.user and fingerprints[subscriber.user.id]
            if public is not subscriber.public or fingerprint != subscriber.fingerprint:
                subscriber.changed.set()
            subscriber.public, subscriber.fingerprint = public, fingerprint
