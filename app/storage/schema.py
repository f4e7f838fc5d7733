"""Runs the Alembic migrations and inspects the schema's revision.

Alembic is imported only to migrate, so that a server whose database is up to date starts without it.
"""

import re
from functools import cache

from sqlalchemy import Connection, MetaData, NullPool, Table, column, create_engine, func, inspect, select

from app.paths import MIGRATIONS
from app.storage.database import Database
from app.storage.errors import StorageDown, maintenance_errors
from app.storage.ops import health

_MIGRATION_LOCK = int.from_bytes(b"murano")
_REVISION_TABLE = "alembic_version"


class NewerDatabase(Exception):
    """The database is at a revision that this version does not know. The argument is that revision."""


async def migrate(database: Database) -> None:
    with maintenance_errors():
        async with database.maintenance() as connection:
            await connection.run_sync(upgrade)
            await connection.run_sync(health.require_writable)


def upgrade(connection: Connection, to: str = "head") -> None:
    lock(connection)
    if {revision_of(connection)} == (_head() if to == "head" else {to}):
        return
    _run_migrations(connection, to)
    if dangling := table_with_dangling_row(connection):
        raise StorageDown(f"a row of the table {dangling} refers to one that is missing")


def table_with_dangling_row(connection: Connection) -> str | None:
    """Returns a table that violates a foreign key. Only SQLite needs this: its checks are off during migrations."""
    if connection.dialect.name != "sqlite":
        return None
    table: str | None = connection.exec_driver_sql("PRAGMA foreign_key_check").scalar()
    return table


def lock(connection: Connection) -> None:
    """Takes the migration lock until the transaction ends, because several servers may start at once."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def is_known(revision: str) -> bool:
    return revision in _declared("revision")


def _head() -> set[str]:
    return _declared("revision") - _declared("down_revision")


def _declared(variable: str) -> set[str]:
    """The values that the migrations give to `revision` or `down_revision`, read without running them."""
    assignment = re.compile(rf"""^{variable} = ["'](\w+)""", re.MULTILINE)
    scripts = (MIGRATIONS / "versions").glob("*.py")
    return {value for path in scripts for value in assignment.findall(path.read_text(encoding="utf-8"))}


def revision_of(connection: Connection) -> str | None:
    """Returns the schema's revision, or None for a database without Murano's tables."""
    current = _stored_revision(connection)
    if current is not None and not is_known(current):
        raise NewerDatabase(current)
    return current


def tables_at(connection: Connection, revision: str) -> list[Table]:
    """Reflects Murano's tables as of that revision, in dependency order."""
    found = MetaData()
    found.reflect(connection, only=_names_at(revision))
    return found.sorted_tables


@cache
def _names_at(revision: str) -> list[str]:
    """Lists a revision's tables by migrating an in-memory database.

    The real database may hold other programs' tables too, and the current `metadata` may lack an old table.
    """
    with create_engine("sqlite://", poolclass=NullPool).begin() as empty:
        _run_migrations(empty, revision)
        return [name for name in inspect(empty).get_table_names() if name != _REVISION_TABLE]


def remove(connection: Connection, revision: str) -> None:
    for table in reversed(tables_at(connection, revision)):
        table.drop(connection)
    Table(_REVISION_TABLE, MetaData()).drop(connection)


def _stored_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_REVISION_TABLE):
        return None
    revision: str | None = connection.scalar(
        select(column("version_num")).select_from(Table(_REVISION_TABLE, MetaData()))
    )
    return revision


def _run_migrations(connection: Connection, to: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
