import pytest

from app.storage.database import Postgres
from app.storage.errors import StorageDown, translate_errors

_FIELDS = b"SFATAL\0C57P01\0Mterminating connection due to administrator command\0\0"
FAREWELL = b"E" + (4 + len(_FIELDS)).to_bytes(4) + _FIELDS


async def test_a_connection_between_the_farewell_of_postgres_and_its_closing_is_an_outage(postgres):
    connection = await Postgres(postgres.url("postgres")).connect()
    # A stopping Postgres closes too soon after it for a test to get in between.
    connection._protocol.data_received(FAREWELL)

    with pytest.raises(StorageDown, match="another operation"), translate_errors():
        await connection.fetchval("SELECT 1")

    connection.terminate()


async def test_a_statement_behind_a_lock_is_given_up_by_postgres_and_so_cannot_commit_later(postgres, monkeypatch):
    monkeypatch.setattr("app.storage.database.LOCK_SECONDS", 0.05)
    database = Postgres(postgres.url("postgres"))
    holder, waiter = await database.connect(), await database.connect()
    await holder.execute("SELECT pg_advisory_lock(1)")

    with pytest.raises(StorageDown, match="lock timeout"), translate_errors():
        await waiter.execute("SELECT pg_advisory_lock(1)")

    await holder.close()
    await waiter.close()


async def test_a_transaction_whose_process_fell_silent_loses_its_locks(postgres, monkeypatch):
    monkeypatch.setattr("app.storage.database.IDLE_TRANSACTION_SECONDS", 0.05)
    database = Postgres(postgres.url("postgres"))
    silent, waiter = await database.connect(), await database.connect()
    await silent.execute("BEGIN; SELECT pg_advisory_xact_lock(2)")

    assert await waiter.execute("SELECT pg_advisory_xact_lock(2)") == "SELECT 1"

    silent.terminate()
    await waiter.close()


async def test_our_transactions_read_what_is_committed_whatever_the_databases_default(postgres):
    url = postgres.new_database()
    database = Postgres(url)
    async with database.maintenance() as connection:
        default = "default_transaction_isolation = 'serializable'"
        await connection.exec_driver_sql(f"ALTER DATABASE {url.rpartition('/')[2]} SET {default}")

    async with database.write() as connection:
        assert (await connection.exec_driver_sql("SHOW transaction_isolation")).scalar() == "read committed"
    await database.close()
