"""The lobby in memory: loaded once for all its readers, who are woken only by what concerns them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from app.domain.room import Room, User
from app.storage import lists
from app.storage.database import Database

ROOMS_SHOWN = 20
LONGEST_IDLE = timedelta(days=1)


@dataclass(eq=False)
class Reader:
    user: User | None
    public: tuple[Room, ...]
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    # Differs whenever their own rooms do.
    stamp: object = None


class LobbyCache:
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database = database
        self._now = now
        self._public: tuple[Room, ...] = ()
        self._readers: set[Reader] = set()
        self._loading = asyncio.Lock()
        self._changes, self._changes_loaded = 1, 0
        # Set while the readers may have something to hear.
        self.due = asyncio.Event()

    def outdate(self) -> None:
        self._changes += 1
        self.due.set()

    async def current(self) -> tuple[Room, ...]:
        wanted = self._changes
        async with self._loading:
            if self._changes_loaded < wanted:
                changes = self._changes
                async with self._database.read() as connection:
                    listed = await lists.on_show(connection, self._now() - LONGEST_IDLE, ROOMS_SHOWN)
                # Without its counters, a room stays equal while people only talk in it.
                public = tuple(replace(each.room, version=0, said=0) for each in listed)
                if public != self._public:
                    self._public = public
                self._changes_loaded = changes
        return self._public

    @asynccontextmanager
    async def read_by(self, user: User | None) -> AsyncIterator[Reader]:
        reader = Reader(user, await self.current())
        self._readers.add(reader)
        try:
            yield reader
        finally:
            self._readers.discard(reader)

    async def tell_readers(self) -> None:
        self.due.clear()
        if not self._readers:
            return
        public, readers = await self.current(), list(self._readers)
        async with self._database.read() as connection:
            stamps = await lists.stamps(connection, list({reader.user.id for reader in readers if reader.user}))
        for reader in readers:
            stamp = reader.user and stamps[reader.user.id]
            if public is not reader.public or stamp != reader.stamp:
                reader.changed.set()
            reader.public, reader.stamp = public, stamp
