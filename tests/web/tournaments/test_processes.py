import asyncio
import time
from contextlib import ExitStack

import asyncpg
import pytest

from app.services.tournaments import entries, scheduler
from tests.support.accounts import beside, signed_in
from tests.support.admin import member
from tests.support.clients import PATIENCE, Person, at_once, client_for, ok
from tests.support.forked_server import ForkedServer

PLAYERS, GAMES, TABLES = 40, 8, 160
COUNTS = """SELECT (SELECT count(*) FROM rooms), (SELECT count(*) FROM log), (SELECT count(*) / 2 FROM members),
                   (SELECT count(room_id) FROM tournament_tables)"""


@pytest.mark.slow
def test_servers_that_are_killed_while_tables_start_make_each_exactly_once(postgres, tmp_path):
    url = postgres.new_database()

    async def count():
        connection = await asyncpg.connect(url)
        try:
            return set(await connection.fetchrow(COUNTS))
        finally:
            await connection.close()

    def made_beyond(known):
        """At every moment, each room has its first row, its players and its table."""
        give_up = time.monotonic() + PATIENCE + scheduler.LEASE.total_seconds()
        while True:
            [made] = asyncio.run(count())
            if made > known:
                return made
            assert time.monotonic() < give_up

    with ExitStack() as stack:

        def two_servers():
            return at_once(*[lambda: stack.enter_context(ForkedServer(tmp_path, database_url=url))] * 2)

        servers = two_servers()
        http = stack.enter_context(client_for(servers[0].url))
        organiser = signed_in(http)
        terms = {"name": "Cup", "game": "murano", "format": "league", "table_size": 2, "rounds": GAMES}
        tournament_id = ok(organiser.api("POST", "/tournaments", **terms), 201)["id"]

        async def enter(ctx):
            for number in range(PLAYERS):
                await entries.join(ctx, await member(ctx, f"Player {number}"), tournament_id)

        beside(servers[0], enter)
        ok(organiser.api("POST", f"/tournaments/{tournament_id}/start"))
        at_kills = [0]
        for _ in range(2):
            made_beyond(min(at_kills[-1] + 10, TABLES - 1))
            for server in servers:
                server.kill()
            at_kills.append(made_beyond(0))
            servers = two_servers()
        made_beyond(TABLES - 1)
        tables = Person(stack.enter_context(client_for(servers[0].url))).look(f"/tournaments/{tournament_id}")["tables"]

    assert at_kills[1] < TABLES
    assert len({table["room"] for table in tables}) == len(tables) == TABLES
    assert asyncio.run(count()) == {TABLES}
