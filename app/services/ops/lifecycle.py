"""Starting and stopping a site, and its health."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from app.services.admin import room_counts
from app.services.bots import dispatcher
from app.services.errors import StorageDown
from app.services.gameplay import deadlines
from app.services.notifications import outbox_worker
from app.services.ops import metrics_writer
from app.services.runtime import disconnects, presence, room_sync
from app.services.runtime.context import AppContext
from app.services.users import ratings
from app.settings import Settings
from app.storage import schema
from app.storage.database import open_database

FIRST_RESTART_SECONDS = 1
_LONGEST_RESTART_SECONDS = 60
_READY_SECONDS = 3

logger = logging.getLogger(__name__)


async def migrate(settings: Settings) -> str:
    """Gives the database's place."""
    database = open_database(settings)
    try:
        await schema.migrate(database)
    finally:
        await database.close()
    return database.place


@asynccontextmanager
async def running(ctx: AppContext) -> AsyncIterator[None]:
    # Before any move, so that the time away is given back first.
    with suppress(StorageDown):
        await ctx.time.tick()
    jobs = (
        room_sync.listen_to_pubsub,
        room_sync.refresh_lobby,
        room_sync.run_polling,
        dispatcher.run,
        deadlines.run,
        deadlines.run_idle_room_cleanup,
        disconnects.run,
        presence.run,
        metrics_writer.run,
        room_counts.run,
        _poll_banner,
        ratings.run,
        outbox_worker.run,
    )
    tasks = [asyncio.create_task(_keep_running(job, ctx)) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await ctx.close()


async def _keep_running(job: Callable[[AppContext], Awaitable[None]], ctx: AppContext) -> None:
    wait = FIRST_RESTART_SECONDS
    while True:
        began = ctx.now()
        try:
            return await job(ctx)
        except Exception:
            if (ctx.now() - began).total_seconds() > _LONGEST_RESTART_SECONDS:
                wait = FIRST_RESTART_SECONDS
            logger.exception("The job %s.%s failed; starting it again in %d s.", job.__module__, job.__name__, wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_RESTART_SECONDS)


async def _poll_banner(ctx: AppContext) -> None:
    await ctx.banner.run()


async def is_ready(ctx: AppContext) -> bool:
    try:
        async with asyncio.timeout(_READY_SECONDS):
            await schema.ping(ctx.database)
    except (StorageDown, TimeoutError):
        return False
    return True
