"""Several processes on one Postgres."""

import asyncio
import re
import signal
import sys
from contextlib import ExitStack, contextmanager

import asyncpg
import pytest
from websockets.exceptions import ConnectionClosed

from app.bootstrap import build_context
from app.services.runtime import disconnects
from app.settings import Settings
from tests.support.clients import (
    PATIENCE,
    Person,
    assert_calm,
    at_once,
    client_for,
    frames_until,
    ok,
    order,
    reach,
    seq_in,
    start_game,
)
from tests.support.forked_server import ForkedServer


@pytest.fixture(scope="module")
def database_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def servers(database_url, tmp_path_factory):
    """They start at the same moment, on an empty database."""
    folder = tmp_path_factory.mktemp("processes")
    with ExitStack() as stack:
        started = at_once(*[lambda: stack.enter_context(ForkedServer(folder, database_url=database_url))] * 3)
        yield started
    for server in started:
        assert_calm(server.output)


@contextmanager
def table_at(server, player, room):
    with client_for(server.url) as http:
        there = Person(http)
        there.cookie = player.cookie
        with there.table(room) as table:
            yield table


def wait_for_present(table, wanted):
    present = {}
    while {seat for seat, online in present.items() if online} != wanted:
        panels = re.findall(r'id="who-(\d)"(.*?)</h2>', table.recv(PATIENCE), re.DOTALL)
        present |= {int(seat): "presence online" in panel for seat, panel in panels}


def last_frame(table, code):
    frames = [""]
    with pytest.raises(ConnectionClosed, match=str(code)):
        frames_until(table, frames.append)
    return frames[-1]


def test_processes_that_start_at_once_on_an_empty_database_all_serve(servers):
    for server in servers:
        with client_for(server.url) as http:
            room, first, _ = start_game(http)
            assert ok(first.move(room, "sail 0 1"))["seq"] == 2


def test_when_all_arrive_at_once_on_two_processes_all_load_and_all_show_as_present(servers):
    with client_for(servers[0].url) as http, ExitStack() as stack:
        room, *players = start_game(http, "ABCD")
        arrivals = [table_at(servers[seat % 2], player, room) for seat, player in enumerate(players)]
        for table in at_once(*(lambda each=each: stack.enter_context(each) for each in arrivals)):
            wait_for_present(table, {0, 1, 2, 3})


def test_an_eviction_closes_a_users_sockets_in_every_process_and_nobody_elses(servers, database_url):
    async def evict(user_id):
        ctx = build_context(Settings(database_url=database_url))
        await disconnects.close_sockets(ctx, user_id)
        await ctx.close()

    with client_for(servers[0].url) as http:
        room, first, second = start_game(http)
        with (
            first.table(room) as staying,
            second.live(room) as api,
            second.socket("/lobby/socket") as lobby,
            table_at(servers[1], second, room) as table,
        ):
            # That site's feed does not run, so this is the case of a lost hint.
            at_once(lambda: asyncio.run(evict(second.id)))
            for socket in (api, lobby, table):
                last_frame(socket, 4001)
            order(staying, 1, "sail 0 1")
            assert seq_in(reach(staying, 2)) == 2


async def terminate_in_mid_move(server, database_url, move):
    """A lock holds the move's commit back until the process has stopped listening."""
    connection = await asyncpg.connect(database_url)
    async with asyncio.timeout(PATIENCE), connection.transaction():
        await connection.execute("LOCK TABLE log IN SHARE MODE")
        move()
        while not await connection.fetchval(
            "SELECT count(*) FROM pg_locks WHERE relation = 'log'::regclass AND NOT granted"
        ):
            pass
        server.process.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionError):  # noqa: PT012
            while True:
                (await asyncio.open_connection("127.0.0.1", server.port))[1].close()
                await asyncio.sleep(0.02)
    await connection.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
@pytest.mark.slow
def test_on_sigterm_the_move_in_hand_is_stored_and_shown_and_play_goes_on_elsewhere(servers, database_url):
    staying, _, stopping = servers
    with client_for(staying.url) as http:
        room, first, second = start_game(http)
        with second.table(room) as rival:
            with table_at(stopping, first, room) as table:
                wait_for_present(rival, {0, 1})
                ending = terminate_in_mid_move(stopping, database_url, lambda: order(table, 1, "sail 0 1"))
                at_once(lambda: asyncio.run(ending))
                assert seq_in(last_frame(table, 1012)) == 2
            with first.table(room) as table:
                order(table, 2, "pass")
                seen = "".join(frames_until(rival, lambda frame: seq_in(frame) == 3))
            assert 'aria-label="away"' not in seen
    assert stopping.process.wait(PATIENCE) in (0, -signal.SIGTERM)
    stopping.start()
