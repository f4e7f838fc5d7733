"""The pages' sockets over plain HTTP, and what a page from before an upgrade is sent."""

import html
import json
import re

import pytest

from app.web.assets import page_version
from tests.support.clients import PATIENCE, assert_calm, client_for, ok, seq_in, start_game
from tests.support.server import Server

STREAM = {"accept": "text/event-stream"}


def socket_of(person, page):
    return html.unescape(re.search(r'ws-connect="([^"]+)"', person.page(page).text)[1])


def frames(response):
    return (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line.startswith("data: "))


def test_a_table_follows_the_game_over_http(http):
    room, ada, ben = start_game(http)

    with http.stream("GET", socket_of(ben, room), headers=STREAM | ben.cookie) as response:
        updates = frames(response)
        assert seq_in(next(updates)) == 1
        ok(ada.move(room, "sail 0 1", "pass", "end"))
        assert "mine" in next(frame for frame in updates if seq_in(frame) == 2)


def test_a_poll_ends_by_itself_with_the_whole_table(http):
    room, ada, _ = start_game(http)

    first, *_, close_code = frames(http.get(f"{socket_of(ada, room)}&poll", headers=STREAM | ada.cookie))

    assert (seq_in(first), close_code) == (1, 1000)


@pytest.mark.parametrize(("path", "status"), [("/admin/socket", 403), ("/rooms/none/socket", 404), ("/no/socket", 404)])
def test_a_stream_is_refused_where_a_socket_is(http, ada, path, status):
    assert http.get(path, headers=STREAM | ada.cookie).status_code == status


def test_a_page_from_before_an_upgrade_gets_only_the_order_to_reload(http):
    room, ada, _ = start_game(http)
    path, browser = socket_of(ada, room), {"origin": str(http.base_url).rstrip("/"), "user-agent": "Mozilla/5.0"}

    for version, outdated in (("&version=old", True), ("", True), (f"&version={page_version()}", False)):
        with ada.socket(path + version, **browser) as socket:
            frame = socket.recv(PATIENCE)
        assert ("data-now" in frame, seq_in(frame)) == (outdated, 0 if outdated else 1)


@pytest.mark.slow
def test_an_open_stream_does_not_hold_up_a_shutdown(tmp_path):
    with Server(tmp_path) as server, client_for(server.url) as http:
        with http.stream("GET", "/lobby/socket", headers=STREAM) as response:
            updates = frames(response)
            assert next(updates)
            server.stop()
            updates.close()
        assert_calm(server.output)
