import json

from tests.support.clients import (
    PATIENCE,
    Person,
    ok,
    open_room,
    problem,
    reach,
    start_game,
)


def test_a_new_room_seats_its_creator(http, ada):
    room = ok(ada.api("POST", "/rooms", game="murano", seats=3, variant="preview", name="Friday"), 201)
    expected = {"game": "murano", "status": "open", "my_seat": 0, "seq": 0, "view": None, "log": []}
    assert room.items() >= expected.items()
    assert [(seat["seat"], seat["name"]) for seat in room["seats"]] == [(0, "Ada")]
    assert room["url"] == str(http.base_url.join(f"/rooms/{room['id']}"))
    assert len(room["id"]) >= 16


def test_an_unlisted_room_is_only_in_its_players_list(ada, stranger):
    public, unlisted = open_room(ada, public=True), open_room(ada)
    everyones, mine = ok(stranger.api("GET", "/rooms")), ok(ada.api("GET", "/me/rooms"))
    assert {f"/rooms/{room['id']}" for room in everyones["items"]} & {public, unlisted} == {public}
    assert ([f"/rooms/{room['id']}" for room in mine["items"]], mine["next"]) == ([unlisted, public], None)


def test_only_the_host_starts_and_leaving_closes_an_empty_room(http, ada):
    ben = Person(http, "Ben")
    room = open_room(ada, ben)
    assert problem(ben.api("POST", f"{room}/start")) == (403, "not_host")
    assert ok(ada.api("POST", f"{room}/leave"))["my_seat"] is None
    assert ok(ben.api("POST", f"{room}/leave"))["status"] == "abandoned"


def test_a_started_room_has_a_position_with_only_the_callers_legal_moves(http, stranger):
    room, first, second = start_game(http)
    position = {"finished": False, "to_move": [0], "scores": [5, 5], "money": [5, 5], "winners": []}
    for reader, seat, moves in ((first, 0, 10), (second, 1, 0), (stranger, None, 0)):
        seen = reader.look(room)
        assert seen.items() >= position.items()
        assert (seen["status"], seen["my_seat"], len(seen["legal_moves"])) == ("playing", seat, moves)


def test_each_refusal_of_a_move_has_its_status_and_changes_nothing(http, ada, stranger):
    room, first, second = start_game(http)
    before = first.look(room)
    assert problem(stranger.move(room, "sail 0 1")) == (401, "token_needed")
    assert problem(ada.move(room, "sail 0 1")) == (403, "not_seated")
    assert problem(second.move(room, "sail 0 1")) == (409, "not_your_turn")
    assert problem(first.move(room, "sail 0 1", seq=0)) == (409, "stale")
    assert problem(first.move(room, "sail 0 1", seq=10**30)) == (409, "stale")
    assert problem(first.move(room, "sail 0 3")) == (422, "ship_blocked")
    assert problem(first.move(room, "sail 0 1", "gold")) == (422, "wrong_quay")
    assert problem(first.move(room, "\0")) == (422, "unknown_move")
    assert problem(first.move(room, "sail \ud800 1"))[0] == 422
    assert problem(first.api("POST", f"{room}/undo", seq=1)) == (409, "nothing_to_undo")
    assert first.look(room) == before


def test_a_move_and_its_undo_reach_a_live_reader(http, stranger):
    room, first, _ = start_game(http)
    with stranger.live(room) as live:
        start = json.loads(live.recv(PATIENCE))
        assert start == {"type": "room", "room": stranger.look(room)}
        assert ok(first.move(room, "Sail  0 1"))["seq"] == 2
        assert json.loads(reach(live, 2))["room"]["log"][-1]["move"] == "sail 0 1"
        assert ok(first.api("POST", f"{room}/undo", seq=2))["seq"] == 3
        assert json.loads(reach(live, 3))["room"] == start["room"] | {"seq": 3}


def test_the_record_comes_only_once_the_game_is_over(http, stranger):
    room, first, _ = start_game(http)
    assert problem(stranger.api("GET", f"{room}/record")) == (409, "not_finished")
    seen = ok(first.api("POST", f"{room}/resign"))
    assert (seen["status"], seen["finished"], seen["winners"]) == ("finished", True, [1])
    assert ok(stranger.api("GET", f"{room}/record"))["moves"] == [{"seat": 0, "move": "resign"}]


def test_a_game_clock_is_set_by_the_api_or_the_form_and_shown_at_the_table(http, ada):
    control = {"seconds": 600, "increment": 15}
    room, first, _ = start_game(http, time_control=control)
    seen = first.look(room)
    assert (seen["time_control"], seen["time_left"][1], seen["deadlines"][1]) == (control, 600, None)
    assert seen["deadlines"][0] is not None
    assert 'data-left="600.0"' in first.page(room).text
    waiting = ada.submit("/rooms", name="Ada", time_control="600+15").headers["location"]
    assert "10 minutes each, plus 15 seconds a turn" in ada.page(waiting).text
    assert ada.submit("/rooms", name="Ada", time_control="soon").status_code == 422
