"""Keeps this process's cached rooms and lobby current, whichever process changed them."""

import asyncio
import logging
from contextlib import suppress

from app.domain.errors import Refusal
from app.services.errors import StorageDown
from app.services.runtime import disconnects, presence
from app.services.runtime.context import LOBBY_TOPIC, AppContext
from app.storage import schema
from app.storage.rooms import rooms

POLL_SECONDS = 3
# A busy site's lobby changes faster than anyone reads.
_LOBBY_PAUSE_SECONDS = 0.25
_ROOMS_PER_QUERY = 500

logger = logging.getLogger(__name__)


async def listen_to_pubsub(site: AppContext) -> None:
    queued: set[str] = set()

    async def refresh(room_id: str) -> None:
        queued.discard(room_id)
        with suppress(StorageDown, Refusal):
            await site.rooms.get_current(room_id)

    async with asyncio.TaskGroup() as tasks:

        def hear(topic: str) -> None:
            if topic == LOBBY_TOPIC:
                site.lobby.outdate()
            elif topic.startswith(presence.TOPIC):
                presence.handle_message(site, topic)
            elif topic.startswith(disconnects.TOPIC):
                disconnects.handle_message(site, topic)
            elif topic not in queued and (live := site.rooms.peek(topic)) is not None and live.watchers:
                queued.add(topic)
                tasks.create_task(refresh(topic))

        await site.feed.run(hear)


async def refresh_lobby(site: AppContext) -> None:
    while await site.lobby.due.wait():
        # The sweep logs an outage, and asks again.
        with suppress(StorageDown):
            await site.lobby.tell_readers()
        await asyncio.sleep(_LOBBY_PAUSE_SECONDS)


async def poll_watched_rooms(site: AppContext) -> None:
    site.lobby.outdate()
    # So that an outage is logged even while nobody watches.
    await schema.ping(site.database)
    watched = site.rooms.watched()
    for first in range(0, len(watched), _ROOMS_PER_QUERY):
        some = watched[first : first + _ROOMS_PER_QUERY]
        async with site.database.read() as connection:
            marks = await rooms.revisions(connection, [live.room.id for live in some])
        for live in some:
            stored, known = marks[live.room.id], live.mark
            if (stored.seq > known.seq or stored.version > known.version) and not live.lock.locked():
                with suppress(Refusal):
                    await site.rooms.get_current(live.room.id)


async def run_polling(site: AppContext) -> None:
    away = False
    while True:
        try:
            await poll_watched_rooms(site)
            away = False
        except StorageDown as error:
            if not away:
                logger.warning("The database is away (%s); moves are refused until it is back.", error)
            away = True
        except Exception:
            logger.exception("The sweep failed")
        await asyncio.sleep(POLL_SECONDS)
