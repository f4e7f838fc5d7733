"""Copies what is sound in a damaged SQLite file into a new one. A game is copied whole, or not at all."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, Integer, NullPool, Table, create_engine, exc, literal_column

from app.storage import schema
from app.storage.errors import maintenance_errors
from app.storage.ops.backup import column_codecs
from app.storage.ops.backup.restorer import Row, insert_into
from app.storage.ops.backup.writer import BATCH_SIZE, TRANSIENT_TABLES, select_all

_UNREADABLE = (exc.DBAPIError, sqlite3.Error, *column_codecs.DECODE_ERRORS)
_ROWID = literal_column("rowid", Integer)
# A table's last row id may be unreadable too, so the search for a sound row ends after this many tries. The steps
# between them grow, to cover about a million rows.
_MAX_PROBES, _PROBES_PER_STEP = 10_000, 50
_LOG_HAS_A_GAP = """
    SELECT rooms.id FROM rooms LEFT JOIN log ON log.room_id = rooms.id GROUP BY rooms.id
    HAVING count(seq) < max(coalesce(max(seq), 0), summary_seq)
"""
_SEAT_IS_MISSING = """
    SELECT rooms.id FROM rooms LEFT JOIN members ON members.room_id = rooms.id AND NOT by_link GROUP BY rooms.id
    HAVING count(DISTINCT seat) < CASE WHEN summary_seq > 0 THEN seat_count ELSE coalesce(max(seat) + 1, 1) END
"""
_EDITION_IS_MISSING = """
    SELECT id FROM rooms WHERE edition_digest IS NOT NULL AND edition_digest NOT IN (SELECT digest FROM edition_files)
"""


class BeyondSalvage(Exception):
    """Not even the file's list of tables, or its schema's revision, can be read."""


class Losses(NamedTuple):
    # The tables in which some rows could not be read.
    tables: list[str]
    # The rooms that were readable, but incomplete.
    rooms: int


def salvage(damaged: Path, folder: Path) -> tuple[Path, Losses]:
    """Returns the new file, which is in `folder`. The damaged one is only copied, since SQLite might write to it."""
    sound = folder / "sound.sqlite3"
    with maintenance_errors(), _connect(_copy(damaged, folder)) as source, _connect(sound) as target:
        try:
            # With this pragma, SQLite opens a file that is shorter than its header says.
            source.exec_driver_sql("PRAGMA writable_schema = ON")
            revision = schema.revision_of(source)
        except _UNREADABLE:
            revision = None
        if revision is None:
            raise BeyondSalvage
        schema.upgrade(target, revision)
        tables = [table for table in schema.tables_at(target, revision) if table.name not in TRANSIENT_TABLES]
        incomplete = [table.name for table in tables if not _copy_table(source, target, table)]
        rooms = _count_rooms(target)
        _delete_unsound(target, tables, seats_lost=bool({"users", "members"} & {*incomplete}))
        losses = Losses(incomplete, rooms - _count_rooms(target))
        target.commit()
    return sound, losses


def _copy(damaged: Path, folder: Path) -> Path:
    copy = folder / "damaged.sqlite3"
    shutil.copyfile(damaged, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{damaged}-wal", f"{copy}-wal")
    with copy.open("rb") as file:
        page_size = int.from_bytes(file.read(18)[16:])
    # SQLite would fill a cut page with zeros, and read wrong values from it.
    size = copy.stat().st_size
    os.truncate(copy, size - size % (page_size if page_size > 1 else 65_536))
    return copy


@contextmanager
def _connect(path: Path) -> Iterator[Connection]:
    with create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool).connect() as connection:
        yield connection


def _copy_table(source: Connection, target: Connection, table: Table) -> bool:
    """Returns whether every row was readable."""
    codecs = {column.name: column_codecs.codec_for(column) for column in table.columns}
    query = select_all(table).add_columns(_ROWID).order_by(_ROWID)
    insert = insert_into(target, table).prefix_with("OR IGNORE")
    target.execute(table.delete())
    after, batch_size, failures, complete = -1, BATCH_SIZE, 0, True
    while failures < _MAX_PROBES:
        try:
            found = source.execute(query.where(after < _ROWID).limit(batch_size)).all()
            rows: list[Row] = [
                {
                    name: None if value is None else codec.read(codec.write(value))
                    for (name, codec), value in zip(codecs.items(), row, strict=False)
                }
                for row in found
            ]
        except _UNREADABLE:
            if batch_size == 1:
                after += 1 + failures // _PROBES_PER_STEP
                failures += 1
            batch_size, complete = max(1, batch_size // 2), False
            continue
        if not rows:
            break
        complete &= target.execute(insert, rows).rowcount == len(rows)
        after, batch_size, failures = max(after + 1, found[-1][-1]), min(2 * batch_size, BATCH_SIZE), 0
    return complete


def _delete_unsound(target: Connection, tables: list[Table], seats_lost: bool) -> None:
    _delete_dangling(target, tables)
    queries = [_LOG_HAS_A_GAP, _SEAT_IS_MISSING] if seats_lost else [_LOG_HAS_A_GAP]
    if any(table.name == "edition_files" for table in tables):
        queries.append(_EDITION_IS_MISSING)
    for query in queries:
        target.exec_driver_sql(f"DELETE FROM rooms WHERE id IN ({query})")
    _delete_dangling(target, tables)


def _delete_dangling(target: Connection, tables: list[Table]) -> None:
    """Deletes the rows that refer to a lost one, or clears the reference if it is optional."""
    for table in tables:
        # A table's references to itself come last, since deleting its rows may break them.
        for key in sorted(table.foreign_keys, key=lambda key: key.column.table is key.parent.table):
            parents = key.column.table.alias()
            dangling = key.parent.is_not(None) & key.parent.not_in(
                parents.select().with_only_columns(parents.c[key.column.name])
            )
            change = table.update().values({key.parent: None}) if key.parent.nullable else table.delete()
            target.execute(change.where(dangling))


def _count_rooms(target: Connection) -> int:
    count: int = target.exec_driver_sql("SELECT count(*) FROM rooms").scalar_one()
    return count
