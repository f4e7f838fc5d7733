"""Who is online, and who has a room open, in any process.

Arrivals are stored at once. Departures wait for a beat, so that a player who reloads, or moves to another process,
never shows as away. SQLite has one process, which needs none of this.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from app.services.errors import StorageDown
from app.services.runtime.connections import SocketConnection
from app.services.runtime.context import AppContext
from app.services.runtime.room_cache import CachedRoom
from app.services.tokens import new_id
from app.storage.runtime import presence
from app.storage.runtime.presence import SocketRow

TOPIC = "present:"
HEARTBEAT_SECONDS = 2
_BATCH_SECONDS = 0.1
_ROOMS_PER_QUERY = 500


async def players_online(site: AppContext) -> int:
    """Users with a table or the lobby open, each counted once."""
    if not site.settings.uses_postgres:
        return len({line.user_id for line in site.lines.open} - {None})
    async with site.database.read() as connection:
        return await presence.count_users(connection, site.now())


def handle_message(site: AppContext, topic: str) -> None:
    room_id = topic.removeprefix(TOPIC)
    if site.rooms.peek(room_id) is not None:
        site.lines.stale_rooms.add(room_id)
        site.lines.stirred.set()


class PresenceSync:
    """This process's part in the shared list of sockets."""

    def __init__(self, site: AppContext) -> None:
        self._site = site
        self._id = new_id()
        # None at first, and after a commit whose outcome is unknown.
        self._stored: set[SocketConnection] | None = None
        self._closed_at_last_beat: set[SocketConnection] = set()
        self._alone = True

    async def beat(self) -> None:
        """Shows that this process lives, forgets those that do not, and makes up for lost hints."""
        site, was_alone = self._site, self._alone
        await self._store(self._closed_at_last_beat)
        self._closed_at_last_beat = (self._stored or set()) - site.lines.open
        async with site.database.write() as connection:
            self._alone = await presence.delete_dead_processes(connection, site.now()) <= 1
        if not (self._alone and was_alone):
            await self._load(site.rooms.watched())

    async def exchange(self) -> None:
        """Tells of arrivals here, and learns of those that were hinted at."""
        lines = self._site.lines
        if lines.open - (self._stored or set()):
            await self._store(set())
        stale, lines.stale_rooms = lines.stale_rooms, set()
        await self._load([live for live in map(self._site.rooms.peek, stale) if live is not None and live.watchers])

    async def _store(self, closed: set[SocketConnection]) -> None:
        site, stored, self._stored = self._site, self._stored, None
        async with site.database.write() as connection:
            if stored is None or not await presence.renew(connection, self._id, site.now()):
                await presence.register(connection, self._id, site.now())
                stored = set()
            opened = site.lines.open - stored
            sockets = [SocketRow(line.number, line.user_id, line.room_id) for line in opened]
            await presence.update_sockets(connection, self._id, sockets, [line.number for line in closed])
        self._stored = (stored | opened) - closed
        site.lines.stale_rooms.update(line.room_id for line in opened if line.room_id)
        for room_id in {line.room_id for line in opened | closed if line.room_id}:
            site.feed.announce(TOPIC + room_id)

    async def _load(self, rooms: Sequence[CachedRoom]) -> None:
        for first in range(0, len(rooms), _ROOMS_PER_QUERY):
            some = rooms[first : first + _ROOMS_PER_QUERY]
            async with self._site.database.read() as connection:
                found = await presence.in_other_processes(connection, self._id, [live.room.id for live in some])
            for live in some:
                live.show_elsewhere(found[live.room.id])


async def run(site: AppContext) -> None:
    register, beat_due = PresenceSync(site), 0.0
    while site.settings.uses_postgres:
        site.lines.stirred.clear()
        # The sweep of watched rooms logs an outage.
        with suppress(StorageDown):
            if time.monotonic() >= beat_due:
                beat_due = time.monotonic() + HEARTBEAT_SECONDS
                await register.beat()
            await register.exchange()
        await asyncio.sleep(_BATCH_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(beat_due - time.monotonic()):
                await site.lines.stirred.wait()
