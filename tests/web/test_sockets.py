import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import Person, frames_until, notice, ok, open_room, order, reach, seq_in, start_game


def test_a_move_over_the_socket_reaches_every_browser_as_only_the_regions_that_changed(http, stranger):
    room, first, second = start_game(http)
    with first.table(room) as mine, second.table(room) as rivals, stranger.table(room) as spectators:
        whole = [reach(each, 1) for each in (mine, rivals, spectators)]
        order(mine, 1, "sail 2 4;buy factory")
        for each, before in zip((mine, rivals, spectators), whole, strict=True):
            frame = reach(each, 2)
            assert 'id="log-latest"' in frame
            assert len(frame) < len(before)
    assert first.look(room)["money"] == [4, 5]


def test_a_spectator_or_a_rival_cannot_move_over_the_socket(http, stranger):
    room, first, second = start_game(http)
    for reader, why in ((stranger, "no seat"), (second, "not your turn")):
        with reader.table(room) as table:
            order(table, 1, "sail 0 1")
            assert why in notice(table)
    assert first.look(room)["seq"] == 1


def test_a_bad_frame_is_answered_and_the_socket_stays_usable(http):
    room, first, _ = start_game(http)
    frames = [
        "",
        "{",
        "[]",
        "null",
        b"\xff",
        "[" * 9000,
        '{"seq": "x"}',
        '{"seq": 1, "move": 5}',
        '{"do": "fly"}',
        '{"seq": 1, "move": "\\ud800"}',
        '{"seq": 1, "move": "<i>\\u0000"}',
        f'{{"seq": {"9" * 5000}}}',
        '{"seq": 1, "move": ";"}',
    ]
    with first.table(room) as table, first.live(room) as live:
        for frame in frames:
            live.send(frame)
            table.send(frame)
            assert "<i>" not in notice(table)
        table.send('{"do": "ping"}')
        frames_until(table, lambda frame: frame == "")
        order(table, 1, "sail 0 1")
        assert seq_in(reach(table, 2)) == seq_in(reach(live, 2)) == 2


@pytest.mark.parametrize(("frame", "code"), [(b"x" * 20_000, 1009), (b"\xff", 1007)], ids=["too large", "not text"])
def test_a_frame_that_breaks_the_protocol_closes_the_socket(ada, frame, code):
    with ada.table(open_room(ada)) as table:
        table.send(frame, text=True)
        with pytest.raises(ConnectionClosed) as closed:
            frames_until(table, lambda _: False)
    assert closed.value.rcvd.code == code


@pytest.mark.parametrize(
    ("path", "headers", "statuses"),
    [
        ("/rooms/nowhere/socket", {}, [404]),
        ("/api/v1/rooms/%00/live", {}, [404]),
        ("/api/v1{}/live", {"authorization": "Bearer wrong"}, [401]),
        ("{}/socket", {"origin": "https://elsewhere.example"}, [403]),
        ("/lobby/socket", {"origin": "null"}, [403]),
        ("/nowhere", {}, [403, 404]),
        ("/static/x/css/gameplay/table.css", {}, [403, 404]),
    ],
    ids=str,
)
def test_a_socket_that_cannot_be_served_is_refused_at_the_handshake(ada, path, headers, statuses):
    with pytest.raises(InvalidStatus) as refusal, ada.socket(path.format(open_room(ada)), **headers):
        pass
    assert refusal.value.response.status_code in statuses


def test_the_waiting_room_shows_who_joins_and_reloads_at_the_start(http, ada):
    room = open_room(ada)
    with ada.table(room) as table:
        ok(Person(http, "Benedetta").api("POST", f"{room}/join"))
        assert 'id="seating"' in frames_until(table, lambda frame: "Benedetta" in frame)[-1]
        ok(ada.api("POST", f"{room}/start"))
        frames_until(table, lambda frame: 'id="reload"' in frame)


def test_the_lobby_shows_a_new_public_room_but_no_unlisted_one(ada, stranger):
    with stranger.socket("/lobby/socket") as lobby:
        unlisted, public = open_room(ada), open_room(ada, public=True)
        assert unlisted not in "".join(frames_until(lobby, lambda frame: public in frame))


def test_a_stale_move_gets_the_notice_and_then_the_whole_table(http):
    room, first, _ = start_game(http)
    ok(first.move(room, "sail 0 1"))
    with first.table(room) as table:
        whole = reach(table, 2)
        order(table, 1, "sail 2 3")
        assert notice(table).startswith('<div id="toast"')
        assert reach(table, 2) == whole.partition('<aside id="banner"')[0]


def test_lists_follow_a_resignation_as_the_room_does(http):
    room, *players = start_game(http, ("Ada", "Ben", "Cy"))
    host = players[players[0].look(room)["host_seat"]]
    with host.socket("/lobby/socket") as lobby:
        frames_until(lobby, lambda frame: room in frame)
        ok(host.api("POST", f"{room}/resign"))
        assert ok(host.api("GET", "/me/rooms"))["items"][0]["host_seat"] == host.look(room)["host_seat"]
        assert "Your turn" not in host.page("/").text
        ok(next(each for each in players if each is not host).api("POST", f"{room}/resign"))
        frames_until(lobby, lambda frame: "Finished" in frame)


def test_a_socket_does_not_repeat_what_came_with_its_page_unless_that_has_changed(http):
    room, first, _ = start_game(http)
    page = first.page(room).text
    path = re.search(r'ws-connect="([^"]+)"', page)[1] + "&has=" + re.search(r'data-checksums="([^"]+)"', page)[1]

    with first.socket(path) as socket:
        frame = reach(socket, 1)
        assert ('id="voyages"' in frame, 'id="quays"' in frame) == (False, False)
        order(socket, 1, "sail 0 1")
        assert 'id="voyages"' in reach(socket, 2)
    with first.socket(path) as socket:
        frame = reach(socket, 2)
        assert ('id="voyages"' in frame, 'id="quays"' in frame) == (True, False)
