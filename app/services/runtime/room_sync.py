"""Keeps this process's cached rooms and lobby current, whichever process changed them."""

import asyncio
import logging
from contextlib import suppress

from app.domain.errors import Refusal
from app.services.errors import StorageDown
from app.services.runtime import disconnects, health, presence
from app.services.runtime.context import LOBBY_TOPIC, AppContext
from app.storage.rooms import rooms

POLL_SECONDS = 3
# A busy site's lobby changes faster than anyone reads.
_LOBBY_PAUSE_SECONDS = 0.25
_ROOMS_PER_QUERY = 500

logger = logging.getLogger(__name__)


async def listen_to_pubsub(ctx: AppContext) -> None:
    queued: set[str] = set()

    async def refresh(room_id: str) -> None:
        queued.discard(room_id)
        with suppress(StorageDown, Refusal):
            await ctx.rooms.get_current(room_id)

    async with asyncio.TaskGroup() as tasks:

        def on_message(topic: str) -> None:
            if topic == LOBBY_TOPIC:
                ctx.lobby.invalidate()
            elif topic.startswith(presence.TOPIC):
                presence.handle_message(ctx, topic)
            elif topic.startswith(disconnects.TOPIC):
                disconnects.handle_message(ctx, topic)
            elif topic not in queued and (cached := ctx.rooms.peek(topic)) is not None and cached.watchers:
                queued.add(topic)
                tasks.create_task(refresh(topic))

        await ctx.pubsub.run(on_message)


async def refresh_lobby(ctx: AppContext) -> None:
    while await ctx.lobby.due.wait():
        # `run_polling` logs database outages, and triggers another refresh.
        with suppress(StorageDown):
            await ctx.lobby.notify_subscribers()
        await asyncio.sleep(_LOBBY_PAUSE_SECONDS)


async def poll_watched_rooms(ctx: AppContext) -> None:
    ctx.lobby.invalidate()
    watched = ctx.rooms.watched()
    for first in range(0, len(watched), _ROOMS_PER_QUERY):
        chunk = watched[first : first + _ROOMS_PER_QUERY]
        async with ctx.database.read() as connection:
            revisions = await rooms.revisions(connection, [cached.room.id for cached in chunk])
        for cached in chunk:
            if revisions[cached.room.id].is_ahead_of(cached.revision) and not cached.lock.locked():
                with suppress(Refusal):
                    await ctx.rooms.get_current(cached.room.id)


async def run_polling(ctx: AppContext) -> None:
    fault = None
    while True:
        try:
            await poll_watched_rooms(ctx)
            await health.check(ctx.database)
            fault = None
        except StorageDown as error:
            if error.fault is not fault:
                logger.warning("%s", error.explanation)
            fault = error.fault
        except Exception:
            logger.exception("The sweep failed")
        await asyncio.sleep(POLL_SECONDS)


async def poll_banner(ctx: AppContext) -> None:
    await ctx.banner.run()
