"""Starting and stopping a site, and its health."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.services import bot_turns, upkeep
from app.services.errors import StorageDown
from app.services.site import Site
from app.settings import Settings
from app.storage import schema
from app.storage.database import open_database

_READY_SECONDS = 3


async def migrate(settings: Settings) -> str:
    """Gives the database's place."""
    database = open_database(settings)
    try:
        await schema.migrate(database)
    finally:
        await database.close()
    return database.place


@asynccontextmanager
async def running(site: Site) -> AsyncIterator[None]:
    jobs = (upkeep.follow_feed, upkeep.follow_lobby, upkeep.sweep_for_ever, bot_turns.run)
    tasks = [asyncio.create_task(job(site)) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await site.close()


async def is_ready(site: Site) -> bool:
    try:
        await asyncio.wait_for(schema.ping(site.database), _READY_SECONDS)
    except (StorageDown, TimeoutError):
        return False
    return True
