from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from app.storage import schema
from app.storage.database import ConstraintViolation, Postgres, StorageDown, open_database
from app.storage.tables import metadata
from tests.support import backups
from tests.support.backups import contents, fill_every_table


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


def test_the_revisions_read_from_the_files_are_those_that_alembic_finds():
    scripts = ScriptDirectory(str(schema.MIGRATIONS))
    assert schema._head() == set(scripts.get_heads())
    assert all(schema.is_known(script.revision) for script in scripts.walk_revisions())


async def test_a_commit_waits_for_the_disk(database):
    wanted = {
        "sqlite": {"PRAGMA synchronous": 2, "PRAGMA journal_mode": "wal"},
        "postgresql": {"SHOW synchronous_commit": "on"},
    }
    async with database.read() as connection:
        for query, value in wanted[connection.dialect.name].items():
            assert (await connection.exec_driver_sql(query)).scalar() == value


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    return partial(backups.add_migration, tmp_path, monkeypatch)


async def test_a_migration_can_rebuild_a_table_that_others_refer_to(database, database_settings, add_migration):
    await fill_every_table(database_settings)
    before = await contents(database_settings)
    add_migration('with op.batch_alter_table("users") as users: users.alter_column("name", nullable=True)')

    await schema.migrate(database)

    assert await contents(database_settings) == before | {"alembic_version": [("later",)]}
    with pytest.raises(ConstraintViolation):
        async with database.write() as connection:
            await connection.exec_driver_sql("DELETE FROM users")


async def test_a_migration_that_leaves_a_row_dangling_changes_nothing(database, database_settings, add_migration):
    await fill_every_table(database_settings)
    before = await contents(database_settings)
    add_migration('op.execute("DELETE FROM users")')

    with pytest.raises(StorageDown, match=r"refers to one that is missing|violates foreign key"):
        await schema.migrate(database)

    assert await contents(database_settings) == before


async def test_a_migration_may_take_longer_than_any_other_statement(postgres, add_migration, monkeypatch):
    database = Postgres(postgres.new_database())
    add_migration('op.execute("SELECT pg_sleep(0.2)")')
    monkeypatch.setattr("app.storage.database.STATEMENT_SECONDS", 0.1)

    await schema.migrate(database)

    async with database.snapshot() as connection:
        assert await connection.run_sync(schema.revision_of) == "later"
    await database.close()
