import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from threading import Semaphore

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import (
    PATIENCE,
    assert_calm,
    at_once,
    client_for,
    frames_until,
    notice,
    ok,
    order,
    problem,
    reach,
    seq_in,
    start_game,
)
from tests.support.postgres import temporary_postgres
from tests.support.server import Server


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def sail_and_undo(seq):
    return "sail 0 1" if seq % 2 else "undo"


def over_http(room, player, seen, progress):
    for seq in range(1, 2000):
        path, body = ("moves", {"move": "sail 0 1"}) if seq % 2 else ("undo", {})
        seen[room] = ok(player.api("POST", f"{room}/{path}", seq=seq, **body))["seq"]
        progress.release()


def over_a_socket(room, player, seen, progress):
    with player.table(room) as table:
        for seq in range(1, 2000):
            order(table, seq, sail_and_undo(seq))
            seen[room] = seq_in(reach(table, seq + 1))
            progress.release()


@pytest.mark.slow
def test_a_killed_server_comes_back_with_every_move_answered_or_shown_and_the_same_cards_on_offer(
    tmp_path, database_environment
):
    with Server(tmp_path, **database_environment) as server, client_for(server.url) as http:
        choosing, chooser, _ = start_game(http)
        offer = ok(chooser.move(choosing, "sail 2 3", "recruit"))
        games, seen, progress = [start_game(http)[:2] for _ in range(6)], {}, [Semaphore(0) for _ in range(6)]
        with ThreadPoolExecutor(len(games)) as threads:
            ways = [over_http, over_a_socket] * 3
            load = [
                threads.submit(way, *game, seen, made) for way, game, made in zip(ways, games, progress, strict=True)
            ]
            try:
                assert all(made.acquire(timeout=PATIENCE) for made in progress * 10)
            finally:
                server.kill()
        assert all(isinstance(each.exception(), httpx.TransportError | ConnectionClosed) for each in load)
        server.start()
        for room, player in games:
            seq = player.look(room)["seq"]
            assert seq - seen[room] in (0, 1)
            assert player.submit(f"{room}/moves", seq=seq, move=sail_and_undo(seq)).status_code == 303
        assert chooser.look(choosing) == offer
        assert len(ok(chooser.move(choosing, offer["legal_moves"][0]))["view"]["my_characters"]) == 1
    assert_calm(server.output)


@pytest.mark.slow
def test_two_workers_serve_one_game_and_stop_listening_before_they_end(tmp_path, postgres):
    with (
        Server(tmp_path, "--workers", "2", database_url=postgres.new_database()) as server,
        client_for(server.url) as http,
    ):
        room, first, second = start_game(http)
        with ExitStack() as stack:
            sockets = at_once(*[lambda: stack.enter_context(second.live(room))] * 8)
            for seq in range(1, 7):
                answers = at_once(*[partial(first.submit, f"{room}/moves", seq=seq, move=sail_and_undo(seq))] * 4)
                assert sorted(answer.status_code for answer in answers) == [303, 409, 409, 409]
            assert [seq_in(reach(each, 7)) for each in sockets] == [7] * 8
        # A request that never ends keeps a worker from stopping. Meanwhile nobody may be left to queue.
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as unfinished:
            head = "POST /api/v1/guests HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"
            unfinished.sendall(head.encode())
            assert unfinished.recv(100).startswith(b"HTTP/1.1 100")
            server.process.terminate()
            while is_listening(server.port):
                time.sleep(0.02)
            unfinished.sendall(b"{       }")
            assert b"HTTP/1.1 422" in unfinished.recv(1000)
        server.process.wait(PATIENCE)
    assert_calm(server.output)


@pytest.mark.slow
def test_while_postgres_is_away_moves_are_refused_and_afterwards_play_goes_on(tmp_path, postgres_programs):
    with (
        temporary_postgres(postgres_programs) as postgres,
        Server(tmp_path, database_url=postgres.url("postgres")) as server,
        client_for(server.url) as http,
    ):
        room, first, second = start_game(http)
        with first.table(room) as table, second.live(room) as live:
            postgres.stop()
            try:
                assert [http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
                assert problem(first.move(room, "sail 0 1", seq=1)) == (503, "database_away")
                assert first.page(room).status_code == 503
                order(table, 1, "sail 0 1")
                assert "cannot reach its database" in notice(table)
            finally:
                postgres.start()
            assert http.get("/readyz").status_code == 200
            order(table, 1, "sail 0 1")
            assert seq_in(reach(table, 2)) == seq_in(reach(live, 2)) == 2
    assert_calm(server.output)


@pytest.fixture
def ctrl_c_not_ignored():
    """A shell starts a background job with SIGINT ignored, and its children inherit that, but not a handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c_not_ignored")
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.slow
def test_ctrl_c_stops_quietly_and_tells_browsers_to_reconnect(tmp_path):
    with Server(tmp_path) as server, client_for(server.url) as http:
        room, first, _ = start_game(http)
        with first.table(room) as table:
            server.process.send_signal(signal.SIGINT)
            with pytest.raises(ConnectionClosed, match="1012"):
                frames_until(table, lambda _: False)
        assert server.process.wait(PATIENCE) == 130
    assert_calm(server.output)
