"""Backing up the database, and restoring a backup into an empty one."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

from app.services.ops.sqlite_lock import AlreadyServed, server_lock
from app.services.runtime.context import utc_now
from app.settings import Settings
from app.storage.database import SQLite, database_file, open_database
from app.storage.ops import backup
from app.storage.ops.backup import BadBackup, DatabaseInUse, NothingToBackUp, salvage
from app.storage.ops.backup.salvage import BeyondSalvage, Losses

__all__ = ["BadBackup", "BeyondSalvage", "DatabaseInUse", "Losses", "NothingToBackUp", "back_up", "restore"]


Progress = Callable[[str, int], None]


async def back_up(settings: Settings, target: IO[bytes], progress: Progress) -> str:
    """Returns the database's location, for messages."""
    database = open_database(settings)
    try:
        await backup.dump(database, target, utc_now(), progress)
    finally:
        await database.close()
    return database.location


async def back_up_sound_games(settings: Settings, target: IO[bytes], progress: Progress) -> tuple[str, Losses]:
    """Backs up what can be read of a damaged SQLite file. Returns its location, and what was left out."""
    if (damaged := database_file(settings)) is None or not damaged.is_file():
        raise NothingToBackUp
    with tempfile.TemporaryDirectory(prefix="murano-salvage-") as folder:
        sound, losses = salvage.salvage(damaged, Path(folder))
        database = SQLite(sound)
        try:
            await backup.dump(database, target, utc_now(), progress)
        finally:
            await database.close()
    return str(damaged), losses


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
