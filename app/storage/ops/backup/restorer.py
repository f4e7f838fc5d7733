"""Restores a backup in one transaction: creates the backup's schema, loads its rows, then migrates."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import IO, Any

from sqlalchemy import JSON, Connection, Insert, Integer, Table, Text, bindparam, cast, exc, func, select, text

from app.input_limits import OverLimit
from app.storage import schema
from app.storage.database import Database, Postgres
from app.storage.errors import maintenance_errors
from app.storage.ops.backup import column_codecs
from app.storage.ops.backup.file_format import BackupReader, BadBackup, Section, damaged, over_limit
from app.storage.ops.backup.writer import BATCH_SIZE, Progress

# Rows in these tables mean that the site has been used. An unused one has rows in others, such as its keys, and those
# may be replaced.
_USER_DATA_TABLES = ("users", "uploads")
_OTHER_CONNECTIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user"
    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)
_MAX_BATCH_LENGTH = 4_000_000

Row = dict[str, object]


class DatabaseInUse(Exception):
    """The target database is in use or not empty. The message completes a sentence that starts with “The database”."""


async def load(database: Database, source: IO[bytes], progress: Progress) -> None:
    reader = BackupReader(source)
    if not schema.is_known(reader.schema):
        raise BadBackup(f"was written by a newer version (schema {reader.schema}). Upgrade Murano")
    with maintenance_errors():
        if isinstance(database, Postgres):
            await _require_no_other_connections(database)
        async with database.maintenance() as connection:
            await connection.run_sync(_load, reader, progress)


async def _require_no_other_connections(postgres: Postgres) -> None:
    # The connections of a server that has just stopped take a moment to go.
    for wait in (0, 0.2, 0.8):
        await asyncio.sleep(wait)
        async with postgres.read() as connection:
            if not await connection.scalar(_OTHER_CONNECTIONS):
                return
    raise DatabaseInUse("is in use. Stop the servers, and whatever else is connected to it")


def _load(connection: Connection, reader: BackupReader, progress: Progress) -> None:
    schema.lock(connection)
    if (revision := schema.revision_of(connection)) is not None:
        for table in schema.tables_at(connection, revision):
            if table.name in _USER_DATA_TABLES and connection.execute(table.select().limit(1)).first():
                raise DatabaseInUse("holds a site already. Restore into an empty database or data folder")
        schema.remove(connection, revision)
    schema.upgrade(connection, reader.schema)
    unfilled = {table.name: table for table in schema.tables_at(connection, reader.schema)}
    # Delete any rows that the migrations inserted, because the backup has them too.
    for table in reversed(unfilled.values()):
        connection.execute(table.delete())
    for section in reader.sections():
        if section.table not in unfilled or sorted(section.columns) != sorted(unfilled[section.table].columns.keys()):
            raise damaged(f"its tables are not those of schema {reader.schema}")
        _fill(connection, unfilled.pop(section.table), section, progress)
    if unfilled:
        raise damaged(f"the table {min(unfilled)} is missing")
    if dangling := schema.table_with_dangling_row(connection):
        raise damaged(f"a row of the table {dangling} does not fit")
    schema.upgrade(connection)


def _fill(connection: Connection, table: Table, section: Section, progress: Progress) -> None:
    # A row may refer to a later row of the same table, so self-references are set after all inserts.
    self_references = [
        key.parent.name for key in table.foreign_keys if key.column.table is table and key.parent.nullable
    ]
    insert, links = insert_into(connection, table), []
    try:
        for batch in _batches(_decoded(table, section)):
            for row in batch:
                if any(row[name] is not None for name in self_references):
                    key = {f"key_{column.name}": row[column.name] for column in table.primary_key}
                    links.append(key | {name: row[name] for name in self_references})
                    row.update(dict.fromkeys(self_references))
            connection.execute(insert, batch)
            progress(table.name, len(batch))
        link = table.update().where(*(column == bindparam(f"key_{column.name}") for column in table.primary_key))
        for batch in _batches(links):
            connection.execute(link, batch)
    except OverLimit as refusal:
        raise over_limit(refusal) from None
    except (exc.IntegrityError, exc.DataError, *column_codecs.DECODE_ERRORS):
        raise damaged(f"a row of the table {table.name} does not fit") from None
    _reset_sequences(connection, table)


def _decoded(table: Table, section: Section) -> Iterator[Row]:
    readers = [(name, column_codecs.codec_for(table.c[name]).read) for name in section.columns]
    for row in section.rows:
        yield {name: value if value is None else read(value) for (name, read), value in zip(readers, row, strict=True)}


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """A batch ends early if its rows are long, as uploaded records are."""
    batch: list[Row] = []
    length = 0
    for row in rows:
        batch.append(row)
        length += sum(len(value) for value in row.values() if isinstance(value, str | bytes))
        if len(batch) == BATCH_SIZE or length >= _MAX_BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def insert_into(connection: Connection, table: Table) -> Insert:
    """An insert that takes JSON columns as text."""
    as_text: dict[str, Any] = {}
    for column in table.columns:
        if isinstance(column.type, JSON):
            given = bindparam(column.name, type_=Text)
            as_text[column.name] = cast(given, column.type) if connection.dialect.name == "postgresql" else given
    return table.insert().values(as_text)


def _reset_sequences(connection: Connection, table: Table) -> None:
    """Advances Postgres's sequences past the restored ids. SQLite does that by itself."""
    for column in table.columns:
        if connection.dialect.name == "postgresql" and isinstance(column.type, Integer) and column.primary_key:
            sequence = func.pg_get_serial_sequence(f'"{table.name}"', column.name)
            connection.execute(select(func.setval(sequence, func.greatest(func.max(column) + 1, 1), False)))
