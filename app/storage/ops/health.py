"""Checks that the database is sound and takes writes."""

from pathlib import Path

from sqlalchemy import Connection, text

from app.storage.database import Database, SQLite
from app.storage.errors import Fault, StorageDown, maintenance_errors

# A larger file would delay the start by seconds. Its next backup checks it.
_MAX_BYTES_CHECKED_AT_START = 200_000_000
# It needs the write lock and the right to write, but changes nothing, so it costs no sync.
_EMPTY_WRITE = text("UPDATE alembic_version SET version_num = version_num WHERE 1 = 0")


def require_writable(connection: Connection) -> None:
    with maintenance_errors():
        connection.execute(_EMPTY_WRITE)


def require_sound(connection: Connection) -> None:
    """Reads every page of an SQLite file."""
    if connection.dialect.name == "sqlite":
        finding: str = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
        if finding != "ok":
            raise StorageDown(finding.splitlines()[-1], Fault.DAMAGED)


async def check_at_start(database: Database) -> None:
    if isinstance(database, SQLite) and _size(database.path) <= _MAX_BYTES_CHECKED_AT_START:
        async with database.read() as connection:
            await connection.run_sync(require_sound)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
