"""The admins' banner in this process's memory, so that no page or socket has to ask the database for it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from app.services.runtime.jobs import run_every
from app.storage.database import Database
from app.storage.runtime import banner

POLL_SECONDS = 3


class BannerCache:
    def __init__(self, database: Database) -> None:
        self.text = ""
        self._database = database
        self._subscribers: set[asyncio.Event] = set()
        # Serialises refreshes, so that a slow read cannot restore an older text.
        self._refresh_lock = asyncio.Lock()

    @contextmanager
    def subscribe(self, changed: asyncio.Event) -> Iterator[None]:
        self._subscribers.add(changed)
        try:
            yield
        finally:
            self._subscribers.discard(changed)

    async def refresh(self) -> None:
        async with self._refresh_lock, self._database.read() as connection:
            text = await banner.load(connection)
        if text != self.text:
            self.text = text
            for changed in self._subscribers:
                changed.set()

    async def run(self) -> None:
        await run_every(POLL_SECONDS, self.refresh)
