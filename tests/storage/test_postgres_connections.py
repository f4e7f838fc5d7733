"""URLs as hosting providers give them, and PgBouncer."""

import asyncio
import ssl
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import select

from app.bootstrap import build_context
from app.settings import Settings
from app.storage import postgres_url, schema
from app.storage.database import Postgres, open_database
from app.storage.errors import Fault, StorageDown
from tests.support.pgbouncer import pgbouncer_before
from tests.support.sites import PATIENCE, Unshuffled, look, move, started_room


async def ask(url, query):
    connection = await Postgres(url).connect()
    try:
        return await connection.fetchval(query)
    finally:
        await connection.close()


@pytest.mark.parametrize(
    "query", ["schema=public&connection_limit=5&pool_timeout=2", "sslsni=1&sslmode=prefer", "ssl=false", "supa=base"]
)
async def test_options_for_other_clients_do_no_harm(postgres, query):
    assert await ask(postgres.url(f"postgres?{query}"), "SELECT current_schema()") == "public"


async def test_the_schema_in_a_url_is_used(postgres):
    assert await ask(postgres.url("postgres?schema=pg_catalog"), "SELECT current_schema()") == "pg_catalog"


@pytest.mark.parametrize("query", ["ssl=true", "sslmode=no-verify", "sslrootcert=system&sslmode=verify-full"])
async def test_a_url_that_asks_for_tls_gets_no_plain_connection(postgres, query):
    with pytest.raises(ConnectionError, match="rejected SSL"):
        await ask(postgres.url(f"postgres?{query}"), "SELECT 1")


def test_the_systems_authorities_imply_that_the_host_name_is_checked():
    tls = postgres_url.parse("postgres://db.example.org/games?sslrootcert=system&sslmode=require").tls
    assert (tls.verify_mode, tls.check_hostname) == (ssl.CERT_REQUIRED, True)


@pytest.mark.slow
async def test_two_processes_fill_their_pools_and_play_within_pgbouncers_default_pool(postgres, pgbouncer_program):
    with pgbouncer_before(pgbouncer_program, postgres.new_database()) as url:
        settings = Settings(database_url=url, database_pool_size=7)
        contexts = [build_context(settings, chance=Unshuffled()) for _ in range(2)]
        await schema.migrate(contexts[0].database)
        heard = asyncio.Queue()
        listeners = [asyncio.create_task(ctx.pubsub.run(heard.put_nowait)) for ctx in contexts]
        async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
            for ctx in contexts:
                await ctx.pubsub.listening.wait()
            table = await started_room(contexts[0])
            await move(contexts[0], table, 0, "sail 0 1")
            await move(contexts[1], table, 0, "buy shop")
            assert (await look(contexts[0], table)).seq == 3
            while await heard.get() != table.id:
                pass
            for ctx in contexts * 7:
                assert await (await stack.enter_async_context(ctx.database.read())).scalar(select(1)) == 1
        for listener in listeners:
            listener.cancel()
        await asyncio.gather(*listeners, return_exceptions=True)
        for ctx in contexts:
            await ctx.close()


@pytest.mark.slow
async def test_a_pooler_without_a_free_connection_is_named(postgres, pgbouncer_program, monkeypatch):
    with pgbouncer_before(pgbouncer_program, postgres.url("postgres"), default_pool_size=1) as url:
        holder = await Postgres(url).connect()
        monkeypatch.setattr("app.storage.database.CONNECT_SECONDS", 2)
        with pytest.raises(StorageDown, match="does not answer") as raised:
            await Postgres(url).connect()
        assert "MURANO_DATABASE_POOL_SIZE" in raised.value.explanation
        await holder.close()


@pytest.mark.slow
async def test_a_pooler_in_transaction_mode_is_named(postgres, pgbouncer_program):
    url = postgres.url("postgres")
    with pgbouncer_before(pgbouncer_program, url, pool_mode="transaction", default_pool_size=2) as pooled:
        database = open_database(Settings(database_url=pooled))
        async with database.read() as connection:
            await connection.scalar(select(1))
        # This takes the server connection on which the statement was prepared.
        other = await database.connect()
        await other.execute("BEGIN")
        with pytest.raises(StorageDown) as raised:
            async with database.read() as connection:
                await connection.scalar(select(1))
        assert raised.value.fault is Fault.TRANSACTION_POOLER
        await other.close()
        await database.close()


async def test_a_repeated_query_is_planned_for_its_own_values_each_time(postgres):
    database = Postgres(postgres.url("postgres"))
    async with database.read() as connection:
        for number in range(10):
            await connection.exec_driver_sql("SELECT relname FROM pg_class WHERE oid = $1", (number,))
        counts = "SELECT custom_plans, generic_plans FROM pg_prepared_statements WHERE statement LIKE 'SELECT relname%'"
        assert (await connection.exec_driver_sql(counts)).all() == [(10, 0)]
    await database.close()
