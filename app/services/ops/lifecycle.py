"""Migrations, starting and stopping the background jobs, and the readiness check."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from app.services.errors import Fault, StorageDown
from app.services.runtime import health
from app.services.runtime.context import AppContext
from app.settings import Settings
from app.storage import schema
from app.storage.database import database_file, open_database
from app.storage.ops.health import check_at_start

FIRST_RESTART_SECONDS = 1
_LONGEST_RESTART_SECONDS = 60
# Longer than SQLite waits for a lock, so that the lock is named.
_READY_SECONDS = 4

Job = Callable[[AppContext], Awaitable[None]]

logger = logging.getLogger(__name__)


async def migrate(settings: Settings) -> str:
    """Migrates the database and returns its location, for messages."""
    database = open_database(settings)
    try:
        await check_at_start(database)
        await schema.migrate(database)
    finally:
        await database.close()
    return database.location


@asynccontextmanager
async def running(ctx: AppContext, jobs: Iterable[Job]) -> AsyncIterator[None]:
    # Record the downtime before accepting any move, so that it is not charged to players' clocks.
    with suppress(StorageDown):
        await ctx.time.tick()
        # Every page needs the id, and loading it is a write, which a full disk would refuse later.
        await ctx.transports.site_id()
    tasks = [asyncio.create_task(_keep_running(job, ctx)) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await ctx.close()


async def _keep_running(job: Job, ctx: AppContext) -> None:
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


async def database_fault(ctx: AppContext) -> Fault | None:
    """None if the database can take a move."""
    try:
        async with asyncio.timeout(_READY_SECONDS):
            await health.check(ctx.database)
    except StorageDown as error:
        return error.fault
    except TimeoutError:
        return Fault.UNREACHABLE
    return None


def has_database(settings: Settings) -> bool:
    """False if connecting would create a new SQLite file."""
    path = database_file(settings)
    return path is None or path.is_file()
