"""Writes a backup from one consistent snapshot, while the server keeps running."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from sqlalchemy import JSON, Connection, Select, Table, Text, cast, select

from app.storage import schema
from app.storage.database import Database, SQLite
from app.storage.errors import Fault, StorageDown, maintenance_errors
from app.storage.ops import health
from app.storage.ops.backup import column_codecs, file_format
from app.storage.ops.backup.file_format import Section

BATCH_SIZE = 500
# These tables describe running processes and their requests or files, so they are backed up without their rows.
TRANSIENT_TABLES = ("backup_status", "evictions", "gauges", "presence", "processes", "submissions")

# Called after each batch, with the table's name and the number of rows.
Progress = Callable[[str, int], None]


class NothingToBackUp(Exception):
    pass


async def dump(database: Database, target: IO[bytes], now: datetime, progress: Progress) -> None:
    # Connecting would create the file.
    if isinstance(database, SQLite) and not Path(database.location).is_file():  # noqa: ASYNC240
        raise NothingToBackUp
    with maintenance_errors():
        async with database.snapshot() as connection:
            await connection.run_sync(_dump, target, now, progress)


def _dump(connection: Connection, target: IO[bytes], now: datetime, progress: Progress) -> None:
    health.require_sound(connection)
    if (revision := schema.revision_of(connection)) is None:
        raise NothingToBackUp
    tables = schema.tables_at(connection, revision)
    sections = (Section(table.name, table.columns.keys(), _rows(connection, table, progress)) for table in tables)
    file_format.write(target, revision, now, sections)


def _rows(connection: Connection, table: Table, progress: Progress) -> Iterator[list[object]]:
    if table.name in TRANSIENT_TABLES:
        return
    writers = [column_codecs.codec_for(column).write for column in table.columns]
    try:
        for batch in connection.execute(select_all(table).execution_options(yield_per=BATCH_SIZE)).partitions():
            for row in batch:
                yield [value if value is None else write(value) for write, value in zip(writers, row, strict=True)]
            progress(table.name, len(batch))
    except column_codecs.DECODE_ERRORS:
        raise StorageDown(f"a value in the table {table.name} cannot be read", Fault.DAMAGED) from None


def select_all(table: Table) -> Select[*tuple[Any, ...]]:
    """Selects JSON columns as text."""
    return select(*(cast(column, Text) if isinstance(column.type, JSON) else column for column in table.columns))
