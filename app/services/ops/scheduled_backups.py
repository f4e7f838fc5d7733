"""The background job that backs the site up. Of several server processes, one takes each backup."""

import asyncio
import logging
import os
import pickle
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from subprocess import PIPE

from app.services.errors import StorageDown
from app.services.ops import backup_folder
from app.services.ops.backups import BadBackup
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.settings import Settings
from app.storage.database import open_database
from app.storage.ops import backup_status
from app.storage.ops.backup_status import BackupStatus

__all__ = ["BackupStatus"]

CHECK_SECONDS = 60
RETRY_AFTER = timedelta(hours=1)
_DEFAULT_HOURS = 24
# Hosts' clocks may differ by this much without causing a second backup.
_CLOCK_SKEW = timedelta(minutes=5)

logger = logging.getLogger(__name__)


def interval(settings: Settings) -> timedelta | None:
    """None if scheduled backups are off. With Postgres they need a setting, since a server may have no lasting disk."""
    by_default = 0 if settings.uses_postgres and settings.backup_dir is None else _DEFAULT_HOURS
    return timedelta(hours=by_default if settings.backup_hours is None else settings.backup_hours) or None


async def last_backup(ctx: AppContext) -> BackupStatus | None:
    """None if scheduled backups are off."""
    if interval(ctx.settings) is None:
        return None
    async with ctx.database.read() as connection:
        return await backup_status.read(connection)


async def site_is_empty(settings: Settings) -> bool:
    database = open_database(settings)
    try:
        async with database.read() as connection:
            return not await backup_status.site_has_users(connection)
    finally:
        await database.close()


async def run(ctx: AppContext) -> None:
    await asyncio.sleep(CHECK_SECONDS)
    await run_every(CHECK_SECONDS, lambda: back_up_if_due(ctx))


async def back_up_if_due(ctx: AppContext) -> None:
    if (every := interval(ctx.settings)) is None:
        return
    now = ctx.now()
    async with ctx.database.write() as connection:
        if not await backup_status.site_has_users(connection):
            return
        retry_at, latest = now + min(every, RETRY_AFTER), now + every + _CLOCK_SKEW
        if not await backup_status.claim(ctx.database, connection, now, retry_at, latest):
            return
    status = await _back_up_in_a_process(ctx.settings, now)
    if status.failure is not None:
        logger.error("The scheduled backup failed. %s", status.failure)
    async with ctx.database.write() as connection:
        if status.failure is None:
            await backup_status.record_success(connection, status, now + every)
        else:
            await backup_status.record_failure(connection, status.failure)


async def _back_up_in_a_process(settings: Settings, now: datetime) -> BackupStatus:
    """A thread would compete with the event loop for the interpreter's lock.

    `multiprocessing` would keep a further process of 13 MB for as long as the server runs.
    """
    # `-P` keeps another project's `app` in the working folder from being imported.
    command = [sys.executable, "-P", "-m", __name__]
    # Its own session keeps Ctrl+C from the process, so that the server decides when it ends.
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, start_new_session=True)
    try:
        output, _ = await process.communicate(pickle.dumps((settings, now)))
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
        raise
    if process.returncode:
        return BackupStatus(failure="Its process ended early. The log may say why.")
    status: BackupStatus = pickle.loads(output)
    return status


def _report_backup() -> None:
    try:
        status = back_up(*pickle.load(sys.stdin.buffer))
    except KeyboardInterrupt:
        # A stopping server's SIGTERM arrives as this exception. It is no fault, so it gets no traceback.
        sys.exit(1)
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), pickle.dumps(status))


def back_up(settings: Settings, now: datetime) -> BackupStatus:
    try:
        path = backup_folder.add(settings, now)
        return BackupStatus(now, str(path), path.stat().st_size)
    except StorageDown as error:
        return BackupStatus(failure=error.explanation)
    except BadBackup as error:
        return BackupStatus(failure=f"The new file in {backup_folder.folder_of(settings)} {error}.")
    except OSError as error:
        folder = backup_folder.folder_of(settings)
        return BackupStatus(failure=f"{folder} cannot be written: {error.strerror}. Check MURANO_BACKUP_DIR.")


if __name__ == "__main__":
    _report_backup()
