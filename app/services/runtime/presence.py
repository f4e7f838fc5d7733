"""Who is online, and who has a room open, in any process.

New sockets are stored at once. Closed ones wait a heartbeat, so that a player who reloads, or changes process,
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


async def players_online(ctx: AppContext) -> int:
    """Users with a table or the lobby open, each counted once."""
    if not ctx.database.multiprocess:
        return len({socket.user_id for socket in ctx.connections.open} - {None})
    async with ctx.database.read() as connection:
        return await presence.count_users(connection, ctx.now())


def handle_message(ctx: AppContext, topic: str) -> None:
    room_id = topic.removeprefix(TOPIC)
    if ctx.rooms.peek(room_id) is not None:
        ctx.connections.stale_rooms.add(room_id)
        ctx.connections.changed.set()


class PresenceSync:
    """Keeps this process's sockets in the shared presence table, and loads those of other processes."""

    def __init__(self, ctx: AppContext) -> None:
        self._ctx = ctx
        self._id = new_id()
        # None at first, and after a commit whose outcome is unknown.
        self._stored: set[SocketConnection] | None = None
        self._closed_at_last_heartbeat: set[SocketConnection] = set()
        self._alone = True

    async def heartbeat(self) -> None:
        """Renews this process's row, deletes dead processes, and reloads presence in case messages were lost."""
        ctx, was_alone = self._ctx, self._alone
        await self._store(self._closed_at_last_heartbeat)
        self._closed_at_last_heartbeat = (self._stored or set()) - ctx.connections.open
        async with ctx.database.write() as connection:
            self._alone = await presence.delete_dead_processes(connection, ctx.now()) <= 1
        if not (self._alone and was_alone):
            await self._load(ctx.rooms.watched())

    async def sync_changes(self) -> None:
        """Stores newly opened sockets, and reloads the rooms that pubsub messages marked as stale."""
        registry = self._ctx.connections
        if registry.open - (self._stored or set()):
            await self._store(set())
        stale, registry.stale_rooms = registry.stale_rooms, set()
        await self._load(
            [cached for cached in map(self._ctx.rooms.peek, stale) if cached is not None and cached.watchers]
        )

    async def _store(self, closed: set[SocketConnection]) -> None:
        ctx, stored, self._stored = self._ctx, self._stored, None
        async with ctx.database.write() as connection:
            if stored is None or not await presence.renew(connection, self._id, ctx.now()):
                await presence.register(connection, self._id, ctx.now())
                stored = set()
            opened = ctx.connections.open - stored
            sockets = [SocketRow(socket.number, socket.user_id, socket.room_id) for socket in opened]
            await presence.update_sockets(connection, self._id, sockets, [socket.number for socket in closed])
        self._stored = (stored | opened) - closed
        ctx.connections.stale_rooms.update(socket.room_id for socket in opened if socket.room_id)
        for room_id in {socket.room_id for socket in opened | closed if socket.room_id}:
            ctx.pubsub.publish(TOPIC + room_id)

    async def _load(self, rooms: Sequence[CachedRoom]) -> None:
        for first in range(0, len(rooms), _ROOMS_PER_QUERY):
            chunk = rooms[first : first + _ROOMS_PER_QUERY]
            async with self._ctx.database.read() as connection:
                found = await presence.in_other_processes(connection, self._id, [cached.room.id for cached in chunk])
            for cached in chunk:
                cached.audience.set_remote(found[cached.room.id])


async def run(ctx: AppContext) -> None:
    sync, heartbeat_due = PresenceSync(ctx), 0.0
    while ctx.database.multiprocess:
        ctx.connections.changed.clear()
        # `room_sync.run_polling` logs database outages.
        with suppress(StorageDown):
            if time.monotonic() >= heartbeat_due:
                heartbeat_due = time.monotonic() + HEARTBEAT_SECONDS
                await sync.heartbeat()
            await sync.sync_changes()
        await asyncio.sleep(_BATCH_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(heartbeat_due - time.monotonic()):
                await ctx.connections.changed.wait()
