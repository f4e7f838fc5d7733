import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.storage import schema
from app.storage.database import open_database
from app.storage.tables import metadata


@pytest.fixture
async def database(database_settings):
    database = open_database(database_settings)
    yield database
    await database.close()


async def test_the_migrations_give_exactly_the_models(database):
    await schema.migrate(database)
    await schema.migrate(database)
    async with database.read() as connection:
        context = await connection.run_sync(MigrationContext.configure)
        assert await connection.run_sync(lambda _: compare_metadata(context, metadata)) == []


async def test_a_commit_waits_for_the_disk(database):
    wanted = {
        "sqlite": {"PRAGMA synchronous": 2, "PRAGMA journal_mode": "wal"},
        "postgresql": {"SHOW synchronous_commit": "on"},
    }
    async with database.read() as connection:
        for query, value in wanted[connection.dialect.name].items():
            assert (await connection.exec_driver_sql(query)).scalar() == value
