"""More work than a process can take, and clients that do not play along."""

import asyncio
import gc
import socket
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from app.bootstrap import build_app, build_context
from app.commands import network
from app.commands.migrate import migrate
from app.services.rooms import viewing
from app.settings import Settings
from app.web import websocket_protocol
from tests.support.clients import PATIENCE, client_for, notice, ok, order, problem, reach, seq_in, start_game

BUSY = "too busy just now. Please try again"


@pytest.fixture(scope="module")
def ctx(tmp_path_factory):
    return build_context(Settings(data_dir=tmp_path_factory.mktemp("overload"), rate_limits=False))


@pytest.fixture(scope="module")
def http(ctx):
    migrate(ctx.settings)
    server = uvicorn.Server(
        uvicorn.Config(build_app(ctx), ws=websocket_protocol.WebSocketProtocol, log_config=None, access_log=False)
    )
    with (
        network.listen("127.0.0.1", 0) as listener,
        client_for(f"http://127.0.0.1:{listener.getsockname()[1]}") as http,
    ):
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield http
        server.should_exit = True
        thread.join()


@contextmanager
def raw(http, head):
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2000)
        connection.settimeout(PATIENCE)
        connection.connect((http.base_url.host, http.base_url.port))
        connection.sendall("\r\n".join([*head, "Host: here", "", ""]).encode())
        yield connection


def never_reading(http, path):
    upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
    return raw(http, [f"GET {path} HTTP/1.1", *upgrade, "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="])


def test_a_full_process_refuses_requests_but_goes_on_with_games_and_recovers(ctx, http, stranger, monkeypatch):
    room, first, _ = start_game(http)
    entered, let_go, look = threading.Event(), threading.Event(), viewing.get_view

    async def slow_look(*arguments):
        entered.set()
        await asyncio.to_thread(let_go.wait, PATIENCE)
        return await look(*arguments)

    with first.table(room) as table, ThreadPoolExecutor() as threads:
        monkeypatch.setattr(ctx.limits.requests, "most", 1)
        monkeypatch.setattr(viewing, "get_view", slow_look)
        slow = threads.submit(first.look, room)
        entered.wait(PATIENCE)
        page, call = stranger.page("/"), first.api("GET", "/me")
        assert (page.status_code, BUSY in page.text, page.headers["retry-after"]) == (503, True, "2")
        assert problem(call) == (503, "server_busy")
        with pytest.raises(Exception, match="503"):
            first.live(room).__enter__()
        assert [http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
        order(table, 1, "sail 0 1")
        reach(table, 2)
        let_go.set()
        assert slow.result()["seq"] == 2
        ok(first.api("GET", "/me"))


def test_a_move_past_the_capacity_is_refused_and_can_be_sent_again(ctx, http, monkeypatch):
    room, first, _ = start_game(http)
    with first.table(room) as table:
        with monkeypatch.context() as patch:
            patch.setattr(ctx.limits.moves, "most", 0)
            order(table, 1, "sail 0 1")
            assert BUSY in notice(table)
        order(table, 1, "sail 0 1")
        assert seq_in(reach(table, 2)) == 2


def test_a_client_that_withholds_its_body_holds_no_place(ctx, http, monkeypatch):
    monkeypatch.setattr(ctx.limits.requests, "most", 1)
    head = ["POST /api/v1/guests HTTP/1.1", "Content-Length: 100", "Expect: 100-continue"]
    with raw(http, head) as slow:
        assert b"100 Continue" in slow.recv(100)
        assert http.get("/api/v1/rooms").status_code == httpx.codes.OK


def test_a_client_that_never_reads_holds_nobody_up_and_is_dropped(ctx, http, monkeypatch):
    monkeypatch.setattr(websocket_protocol, "STALL_SECONDS", 0.05)
    room, first, _ = start_game(http)
    with first.table(room) as table, never_reading(http, f"/api/v1{room}/live"):
        frames = [table.recv(PATIENCE)]
        while "1 visitor" not in frames[-1]:
            frames.append(table.recv(PATIENCE))
        for seq in range(1, 1000):
            order(table, seq, "sail 0 1" if seq % 2 else "undo")
            reach(table, seq + 1)
            if len(ctx.rooms.peek(room.removeprefix("/rooms/")).watchers) == 1:
                return
    pytest.fail("It is still connected.")


def test_no_updates_pile_up_for_a_page_that_stops_reading(http, monkeypatch):
    paused, pause_writing = [], websocket_protocol.WebSocketProtocol.pause_writing

    def note_pause(protocol):
        paused.append(protocol.transport)
        pause_writing(protocol)

    monkeypatch.setattr(websocket_protocol.WebSocketProtocol, "pause_writing", note_pause)
    room, first, _ = start_game(http)
    with first.table(room) as table, never_reading(http, f"{room}/socket?layout=game-None"):
        unsent = []
        for seq in range(1, 1000):
            order(table, seq, "sail 0 1" if seq % 2 else "undo")
            reach(table, seq + 1)
            unsent += [transport.get_write_buffer_size() for transport in paused]
            if len(unsent) == 20:
                break
        assert 0 < unsent[-1] <= unsent[0]


def test_a_closed_socket_is_freed_without_a_garbage_collection(http, monkeypatch):
    freed, run_asgi = threading.Event(), websocket_protocol.WebSocketProtocol.run_asgi

    def watch(protocol):
        weakref.finalize(protocol, freed.set)
        return run_asgi(protocol)

    monkeypatch.setattr(websocket_protocol.WebSocketProtocol, "run_asgi", watch)
    room, first, _ = start_game(http)
    with first.table(room) as table:
        order(table, 1, "sail 0 1")
        reach(table, 2)
        # No collection looks at frozen objects.
        gc.freeze()
    is_freed = freed.wait(PATIENCE)
    gc.unfreeze()
    assert is_freed
