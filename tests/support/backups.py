"""Filling every table with awkward values, and reading a database or a backup whole."""

import gzip
import json
import shutil
from datetime import UTC, date, datetime

from alembic.script import ScriptDirectory
from sqlalchemy import JSON, Boolean, Date, Float, Integer, LargeBinary, inspect, null, select

from app.storage import schema
from app.storage.database import open_database
from app.storage.ops.backup.writer import TRANSIENT_TABLES
from app.storage.tables import UTCDateTime, metadata

ROWS = 3
_LATER_MIGRATION = """
from alembic import op

revision = "later"
down_revision = "{head}"

def upgrade():
    {steps}
"""


def add_migration(folder, monkeypatch, *steps):
    """As a later version would have it, under the revision "later"."""
    head = ScriptDirectory(str(schema.MIGRATIONS)).get_current_head()
    shutil.copytree(schema.MIGRATIONS, folder / "migrations")
    (folder / "migrations/versions/later.py").write_text(_LATER_MIGRATION.format(head=head, steps="\n    ".join(steps)))
    monkeypatch.setattr(schema, "MIGRATIONS", folder / "migrations")


def _value(column, number):
    if column.nullable and number == 1:
        return null()
    for key in column.foreign_keys:
        # Within its own table, to a row that comes later.
        return _value(key.column, ROWS - 1 if key.column.table is column.table else number)
    samples = {
        Boolean: number == 0,
        Integer: 2**31 - 9 + number,
        Float: 1_800_000_000.1 + number / 3,
        JSON: [None, 5, {"a": [1.5, "é\0"]}][number],
        UTCDateTime: datetime(2026, 3, 29, 1, number, 2, 345678, UTC),
        Date: date(2026, 1, 1 + number),
        LargeBinary: bytes([0, 255, number]),
    }
    text = f"{number} \"'\\N\t\r\n\u2028 🎲 %s :x"
    return next((value for kind, value in samples.items() if isinstance(column.type, kind)), text)


async def _with_connection(settings, work):
    database = open_database(settings)
    try:
        async with database.write() as connection:
            return await connection.run_sync(work)
    finally:
        await database.close()


async def fill_every_table(settings):
    def fill(connection):
        schema.upgrade(connection)
        for table in (table for table in metadata.sorted_tables if table.name not in TRANSIENT_TABLES):
            for number in reversed(range(ROWS)):
                connection.execute(table.insert().values({column: _value(column, number) for column in table.columns}))
            # Postgres now reads this one last, after the row that refers to it.
            key = {column: _value(column, ROWS - 1) for column in table.primary_key}
            connection.execute(table.update().where(*(column == value for column, value in key.items())).values(key))

    await _with_connection(settings, fill)


async def contents(settings):
    """By table. Each value comes with whether it is NULL, which a JSON `null` is not."""

    def read(connection):
        found = {}
        for name in inspect(connection).get_table_names():
            if (table := metadata.tables.get(name)) is not None:
                query = select(table, *(column.is_(None) for column in table.columns))
                found[name] = sorted(repr(tuple(row)) for row in connection.execute(query))
            else:
                found[name] = connection.exec_driver_sql(f"SELECT * FROM {name}").all()
        return found

    return await _with_connection(settings, read)


def lines_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup).splitlines()]


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())
