import pytest
from argon2 import PasswordHasher

from app.bootstrap import build_context
from app.services.users import passwords
from app.settings import Settings
from app.storage import schema
from app.storage.tables import metadata
from tests.support.sites import Unshuffled


@pytest.fixture(scope="session")
def sqlite_settings(tmp_path_factory):
    return Settings(data_dir=tmp_path_factory.mktemp("services"), bot_pause_seconds=0)


@pytest.fixture(scope="session")
def postgres_settings(postgres):
    return Settings(database_url=postgres.new_database(), bot_pause_seconds=0)


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


@pytest.fixture(scope="session")
def migrated():
    return set()


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request):
    """Tests share a database of each kind, since emptying one is far quicker than making one."""
    return request.getfixturevalue(f"{request.param}_settings")


@pytest.fixture
async def new_ctx(settings):
    """Each is like another process on the same database, or this one after a restart."""
    contexts = []

    def make(**given):
        contexts.append(build_context(settings, **{"chance": Unshuffled(len(contexts))} | given))
        return contexts[-1]

    yield make
    for ctx in contexts:
        await ctx.close()


@pytest.fixture
async def ctx(new_ctx, migrated):
    ctx = new_ctx()
    if ctx.settings not in migrated:
        await schema.migrate(ctx.database)
        migrated.add(ctx.settings)
    await _empty(ctx.database)
    return ctx


async def _empty(database):
    """Sends one script, since a round trip for each table costs more than many a test."""
    deletes = "".join(f'DELETE FROM "{table.name}";' for table in reversed(metadata.sorted_tables))
    async with database.engine.connect() as connection:
        driver = (await connection.get_raw_connection()).driver_connection
        run_script = driver.executescript if connection.dialect.name == "sqlite" else driver.execute
        await run_script(f"BEGIN; {deletes} COMMIT;")
