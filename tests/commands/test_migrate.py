import asyncio

import pytest

from app.settings import Settings
from app.storage.database import open_database


def execute(settings, statement):
    async def run():
        database = open_database(settings)
        async with database.write() as connection:
            await connection.exec_driver_sql(statement)
        await database.close()

    asyncio.run(run())


def test_with_no_settings_the_games_are_kept_in_the_data_folder(murano, tmp_path):
    file = tmp_path / "new folder?" / "100%" / "murano.sqlite3"
    assert murano("migrate", data_dir=file.parent) == (f"The database is up to date: {file}\n", None)
    assert file.stat().st_size


def test_a_database_from_a_newer_version_is_refused(murano, database_environment, tmp_path):
    settings = {"data_dir": tmp_path, **database_environment}
    assert murano("migrate", **settings).failure is None
    execute(Settings(**settings), "UPDATE alembic_version SET version_num = '9999'")
    assert "newer version (schema 9999)" in murano("migrate", **settings).failure


def test_a_database_that_another_program_uses_is_refused(murano, database_environment, tmp_path):
    settings = {"data_dir": tmp_path, **database_environment}
    execute(Settings(**settings), "CREATE TABLE rooms (beds INTEGER)")
    assert "already exists" in murano("migrate", **settings).failure


def test_a_user_who_may_not_create_tables_is_told_so(murano, postgres):
    url = postgres.new_database()
    for statement in ("CREATE USER lodger", "REVOKE CREATE ON SCHEMA public FROM PUBLIC"):
        execute(Settings(database_url=url), statement)
    assert "permission denied" in murano("migrate", database_url=url.replace("murano@", "lodger@")).failure


def test_a_hosting_providers_url_works_and_its_password_is_not_shown(murano, postgres):
    url = postgres.new_database()
    given = url.replace("postgresql://murano", "postgres://murano:s3cr%40t") + "?sslmode=prefer&channel_binding=prefer"
    assert murano("migrate", database_url=given) == (
        f"The database is up to date: {url.replace('murano@', '')}\n",
        None,
    )


@pytest.mark.parametrize(
    "ending",
    [
        "nowhere",
        "postgres?sslmode=require",
        "postgres?sslmode=maybe",
        "postgres?colour=red",
        "postgres?target_session_attrs=standby",
        "postgres?sslmode=verify-full&sslrootcert=none.pem",
        "postgres?ssl_min_protocol_version=1&sslmode=prefer",
    ],
)
def test_a_url_that_postgres_cannot_serve_names_the_setting(murano, postgres, ending):
    assert "MURANO_DATABASE_URL" in murano("migrate", database_url=postgres.url(ending)).failure


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me@a..b/games",
        "postgresql:///games?host=127.0.0.1&port=x",
        "postgresql:///games?host=127.0.0.1&port=99999",
    ],
)
def test_a_url_that_is_no_address_names_the_setting(murano, url):
    assert "MURANO_DATABASE_URL" in murano("migrate", database_url=url).failure


def test_a_data_folder_that_cannot_be_used_names_the_setting(murano, tmp_path):
    (tmp_path / "file").touch()
    assert "MURANO_DATA_DIR" in murano("migrate", data_dir=tmp_path / "file").failure
