"""Backing up the database, and restoring a backup into an empty one."""

from collections.abc import Callable
from typing import IO

from app.services.ops.sqlite_lock import AlreadyServed, server_lock
from app.services.runtime.context import utc_now
from app.settings import Settings
from app.storage.database import open_database
from app.storage.ops import backup
from app.storage.ops.backup import BadBackup, DatabaseInUse, NothingToBackUp, is_backup

__all__ = ["BadBackup", "DatabaseInUse", "NothingToBackUp", "back_up", "is_backup", "restore"]


Progress = Callable[[str, int], None]


async def back_up(settings: Settings, target: IO[bytes], progress: Progress) -> str:
    """Returns the database's location, for messages."""
    database = open_database(settings)
    try:
        await backup.dump(database, target, utc_now(), progress)
    finally:
        await database.close()
    return database.location


async def restore(settings: Settings, source: IO[bytes], progress: Progress) -> str:
    """Returns the database's location, for messages."""
    database = open_database(settings)
    try:
        with server_lock(settings):
            await backup.load(database, source, progress)
    except AlreadyServed:
        raise DatabaseInUse("is in use. Stop the server first") from None
    finally:
        await database.close()
    return database.location
