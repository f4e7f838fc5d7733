import re
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support.clients import (
    PATIENCE,
    Person,
    at_once,
    notice,
    ok,
    open_room,
    order,
    problem,
    reach,
    seq_in,
    start_game,
)

HTMX = {"hx-request": "true"}
STALE = "The table has changed"


def ready_to_pave(http):
    room, first, second = start_game(http)
    ok(first.move(room, "sail 7 8"))
    return room, first, second


def test_a_double_click_plays_once_and_the_other_is_told_why(http):
    """A second undo would be legal, since two moves were played."""
    room, first, _ = start_game(http)
    for move in ("sail 0 1", "sail 2 3", "sail 5 6", "pass"):
        ok(first.move(room, move))
    answers = at_once(*[partial(first.api, "POST", f"{room}/undo", seq=5)] * 2)
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    answers = at_once(*[partial(first.submit, f"{room}/moves", seq=6, move="undo")] * 2)
    assert sorted((answer.status_code, STALE in answer.text) for answer in answers) == [(303, False), (409, True)]
    with first.table(room) as table:
        order(table, 7, "undo")
        order(table, 7, "undo")
        assert STALE in notice(table)
    assert [entry["move"] for entry in first.look(room)["log"]] == ["sail 0 1"]


def test_a_move_sent_five_times_at_once_is_played_once(http):
    room, first, _ = ready_to_pave(http)
    answers = at_once(*[partial(first.move, room, "pave", seq=2)] * 5)
    assert [problem(answer) for answer in answers if answer.is_error] == [(409, "stale")] * 4
    assert len(first.look(room)["view"]["piles"]["street"]) == 34


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["form", "htmx"])
def test_a_stale_tab_is_refused_and_shown_the_present_table(http, headers):
    room, first, _ = ready_to_pave(http)
    answer = first.submit(f"{room}/moves", headers, seq=1, move="sail 0 1")
    assert (answer.status_code, STALE in answer.text, seq_in(answer.text)) == (409, True, 2)
    assert first.look(room)["seq"] == 2


def test_one_person_who_joins_five_times_at_once_gets_one_seat(http, ada, stranger):
    room, ben = open_room(ada, seats=4), Person(http, "Ben")
    assert [ok(answer)["my_seat"] for answer in at_once(*[partial(ben.api, "POST", f"{room}/join")] * 5)] == [1] * 5
    stranger.cookie = {"cookie": stranger.page(room).headers["set-cookie"].partition(";")[0]}
    answers = at_once(*[partial(stranger.submit, f"{room}/join", name="Cy")] * 5)
    assert [answer.status_code for answer in answers] == [303] * 5
    assert [seat["name"] for seat in ada.look(room)["seats"]] == ["Ada", "Ben", "Cy"]


def test_of_those_who_race_for_the_last_seat_one_gets_it(http, ada):
    room = open_room(ada)
    answers = at_once(*(partial(Person(http, name).api, "POST", f"{room}/join") for name in "BCDE"))
    assert [problem(answer) for answer in answers if answer.is_error] == [(409, "room_full")] * 3
    assert len(ada.look(room)["seats"]) == 2


@pytest.mark.parametrize(
    "moves",
    [("sail 0 1", "buy shop"), ("sail 2 3", "recruit"), ("sail 7 8", "pave"), ("sail 0 1", "pass", "end")],
    ids=" ".join,
)
def test_there_is_no_undo_after_a_peek_or_across_turns(http, moves):
    room, first, second = start_game(http)
    ok(first.move(room, *moves))
    for player in (first, second):
        assert problem(player.api("POST", f"{room}/undo", seq=2)) == (409, "nothing_to_undo")
    assert first.submit(f"{room}/moves", seq=2, move="undo").status_code == 409
    with first.table(room) as table:
        order(table, 2, "undo")
        assert "nothing to undo" in notice(table)
    assert first.look(room)["seq"] == 2


def test_a_table_that_was_offline_catches_up_without_a_reload(http):
    room, first, second = start_game(http)
    with second.table(room) as table:
        reach(table, 1)
        path = table.request.path
    ok(first.move(room, "sail 0 1", "pass", "end"))
    with second.socket(path) as table, second.live(room) as live:
        frame = table.recv(PATIENCE)
        assert (seq_in(frame), 'id="prompt"' in frame, 'id="reload"' in frame) == (2, True, False)
        assert seq_in(live.recv(PATIENCE)) == 2


def test_when_all_arrive_at_once_all_load_and_all_show_as_present(http):
    room, *players = start_game(http, "ABCD")
    with ExitStack() as stack:
        for table in at_once(*(lambda player=player: stack.enter_context(player.table(room)) for player in players)):
            present = set()
            while len(present) < 4:
                panels = re.findall(r'id="who-(\d)"(.*?)</h2>', table.recv(PATIENCE), re.DOTALL)
                present.update(seat for seat, panel in panels if "presence online" in panel)
            assert present == set("0123")
