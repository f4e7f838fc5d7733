"""Bringing a database up to date."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from app.paths import MIGRATIONS
from app.storage.database import Database, outages

_MIGRATION_LOCK = int.from_bytes(b"murano")


class NewerDatabase(Exception):
    """Holds the schema revision that this version does not know."""


async def migrate(database: Database) -> None:
    # Here a refused statement means missing rights, or another program's tables.
    with outages(bugs=()):
        async with database.write() as connection:
            await connection.run_sync(_upgrade)


async def ping(database: Database) -> None:
    async with database.read() as connection:
        await connection.execute(select(1))


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        # Several servers may start at once.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise NewerDatabase(current)
    command.upgrade(config, "head")
