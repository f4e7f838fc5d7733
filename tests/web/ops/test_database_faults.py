"""What players and the readiness check are told while the database is in trouble."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest
from sqlalchemy import exc, text

from app.bootstrap import build_app, build_context
from app.domain.clock import DAY
from app.settings import Settings
from app.storage.errors import Fault, StorageDown
from tests.support.sites import guest, later, look, move, statements
from tests.support.sqlite_files import new_site, zero_table


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    return folder / "murano.sqlite3", asyncio.run(new_site(Settings(data_dir=folder)))[0]


@pytest.fixture
def table(original):
    return original[1]


@pytest.fixture
def file(original, tmp_path):
    return shutil.copyfile(original[0], tmp_path / "murano.sqlite3")


@pytest.fixture
async def ctx(file, monkeypatch):
    monkeypatch.setattr("app.storage.database.SQLITE_LOCK_SECONDS", 0.05)
    ctx = build_context(Settings(data_dir=file.parent, rate_limits=False))
    yield ctx
    await ctx.close()


@pytest.fixture
async def http(ctx):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(build_app(ctx)), base_url="http://test") as client:
        yield client


async def readiness(http):
    response = await http.get("/readyz")
    return response.status_code, response.json()["status"]


async def fault_of(attempt):
    with pytest.raises(StorageDown) as raised:
        await attempt
    return raised.value.fault


async def test_behind_another_programs_lock_only_one_write_waits_and_reads_go_on(ctx, http, file, table):
    await ctx.transports.site_id()
    with closing(sqlite3.connect(file)) as other, statements(ctx) as run:
        other.execute("BEGIN IMMEDIATE")
        assert await asyncio.gather(*(fault_of(guest(ctx)) for _ in range(10))) == [Fault.LOCKED] * 10
        assert run.count("PRAGMA busy_timeout = 0") == 9
        assert await readiness(http) == (503, "the database is locked by another program")
        assert (await http.get(f"/rooms/{table.id}")).status_code == 200
    assert await readiness(http) == (200, "ok")
    assert (await move(ctx, table, 0, "buy shop")).seq == 3


async def test_a_session_that_is_due_for_renewal_still_reads_behind_a_lock(ctx, http, file, table):
    token = (await http.post("/api/v1/guests", json={"name": "Cy"})).json()["token"]
    ctx.now = later(2 * DAY)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        response = await http.get(f"/api/v1/rooms/{table.id}", headers={"authorization": f"Bearer {token}"})
    assert response.status_code == 200


async def test_a_read_only_connection_is_named_and_not_used_again(ctx, http):
    async with ctx.database.read() as connection:
        await connection.exec_driver_sql("PRAGMA query_only = ON")
    assert await readiness(http) == (503, "the database is read-only")
    assert await readiness(http) == (200, "ok")


async def test_a_full_database_is_not_ready_although_an_empty_write_fits(ctx, http, monkeypatch):
    async def fill():
        async with ctx.database.write() as connection:
            await connection.exec_driver_sql("PRAGMA max_page_count = 1")
            await connection.exec_driver_sql("INSERT INTO banner VALUES (1, zeroblob(1000000))")

    monkeypatch.setattr("app.storage.database.REMEMBERED_SECONDS", {Fault.FULL: 0})
    assert await fault_of(fill()) is Fault.FULL
    assert await readiness(http) == (200, "ok")
    monkeypatch.setattr("app.storage.database.REMEMBERED_SECONDS", {Fault.FULL: 3600})
    assert await fault_of(fill()) is Fault.FULL
    assert await readiness(http) == (503, "the database has no disk space left")


async def test_no_move_is_acknowledged_into_a_file_that_is_gone(ctx, http, file, table):
    await look(ctx, table)
    aside = file.rename(file.with_name("aside"))
    assert await fault_of(move(ctx, table, 0, "buy shop")) is Fault.MISSING
    assert await readiness(http) == (503, "the database is missing")
    async with ctx.database.read():
        assert await fault_of(guest(ctx)) is Fault.MISSING
    assert not file.exists()
    shutil.copyfile(aside, file)
    assert await readiness(http) == (503, "the database is missing")
    aside.replace(file)
    assert (await move(ctx, table, 0, "buy shop")).seq == 3


async def test_a_file_that_is_emptied_under_the_server_is_damaged(http, file):
    assert await readiness(http) == (200, "ok")
    file.write_bytes(b"")
    assert await readiness(http) == (503, "the database is damaged")


async def test_a_damaged_page_is_not_answered_with_try_again(http, file, table, caplog):
    zero_table(file, "log")
    response = await http.get(f"/rooms/{table.id}")
    assert response.status_code == 503
    assert "database is damaged" in response.text
    assert "murano restore" in caplog.text
    assert await readiness(http) == (503, "the database is damaged")


@pytest.mark.parametrize(
    ("query", "value"), [("SELECT 1 / :x", 0), ("SELECT 1 + :x", 2**40), ("SELECT :x || ''", "\0")]
)
async def test_a_value_that_postgres_refuses_is_our_bug_and_no_outage(postgres, query, value):
    ctx = build_context(Settings(database_url=postgres.url("postgres")))
    with pytest.raises(exc.DBAPIError):
        async with ctx.database.read() as connection:
            await connection.execute(text(query), {"x": value})
    await ctx.close()
