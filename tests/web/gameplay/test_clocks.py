"""Deadlines through a running server, whose wall clock the test can put forward."""

from datetime import UTC, datetime, timedelta

import pytest

from app.bootstrap import build_context
from app.settings import Settings
from tests.support.clients import Person, frames_until, ok, problem, start_game
from tests.support.embedded import serving


class Hurrying:
    """Each reading is a little later than the last, which passes minutes in moments and looks like no outage."""

    def __init__(self):
        self.now, self.step = datetime.now(UTC), timedelta(0)

    def __call__(self):
        self.now += self.step
        return self.now


@pytest.fixture
def clock():
    return Hurrying()


@pytest.fixture
def http(tmp_path, clock, monkeypatch):
    monkeypatch.setattr("app.services.gameplay.deadlines.TICK_SECONDS", 0.01)
    with serving(build_context(Settings(data_dir=tmp_path, rate_limits=False, bot_pause_seconds=0), now=clock)) as http:
        yield http


def test_a_game_that_nobody_plays_times_out_waits_and_goes_on_when_a_player_returns(http, clock):
    room, ada, ben = start_game(http, turn_seconds=10)
    seen = ada.look(room)
    assert datetime.fromisoformat(seen["deadlines"][0]) - clock.now == timedelta(seconds=10)
    assert seen["deadlines"][1] is None
    with ada.table(room) as socket:
        clock.step = timedelta(seconds=0.05)
        frames = frames_until(socket, lambda frame: "It closes in" in frame)
        clock.step = timedelta(0)
    assert "Time ran out, so a bot played this turn." in "".join(frames)
    assert "Take my seat back" in frames[-1]
    seen = ben.look(room)
    assert (seen["away"], seen["paused"], seen["legal_moves"]) == ([0, 1], True, [])
    assert problem(ben.move(room, "pass")) == (409, "seat_held")
    seen = ok(ben.api("POST", f"{room}/return"))
    assert (seen["away"], seen["paused"], seen["to_move"]) == ([0], False, [1])
    ok(ben.move(room, seen["legal_moves"][0]))


def test_a_holiday_started_twice_is_spent_once_and_can_be_ended_on_the_seat_page(http):
    room, ada, _ = start_game(http, turn_seconds=86_400)
    for _ in range(2):
        ada.submit(f"{room}/holiday", days=3)
    assert (ada.look(room)["holidays_left"], ada.look(room)["on_holiday"]) == (4, True)
    assert f'action="{room}/holiday/end"' in ada.page(f"{room}/seat").text
    ada.submit(f"{room}/holiday/end")
    seen = ok(ada.api("POST", f"{room}/holiday/end"))
    assert (seen["holidays_left"], seen["on_holiday"]) == (6, False)
    assert "Start my holiday" in ada.page(f"{room}/seat").text
    assert ok(ada.api("POST", f"{room}/resign"))["places"] == [2, 1]


def test_players_agree_through_the_api_and_an_abandoned_game_gives_its_record(http):
    room, ada, ben = start_game(http, turn_seconds=86_400)
    assert ok(ada.api("POST", f"{room}/holiday", days=2))["holidays_left"] == 5
    assert ok(ada.api("POST", f"{room}/pause"))["proposal"] == {"to": "pause", "agreed": [0]}
    assert problem(Person(http, "Cy").api("POST", f"{room}/pause")) == (403, "not_seated")
    assert ok(ben.api("POST", f"{room}/pause"))["deadlines"] == [None, None]
    assert problem(ada.move(room, "sail 0 1")) == (409, "game_paused")
    assert not ok(ada.api("POST", f"{room}/resume"))["paused"]
    assert problem(ben.api("POST", f"{room}/decline")) == (409, "no_motion")
    assert problem(ben.api("POST", f"{room}/replace", seat=0)) == (409, "not_silent")
    ok(ada.move(room, "sail 0 1"))
    ok(ada.api("POST", f"{room}/abandon"))
    seen = ok(ben.api("POST", f"{room}/abandon"))
    assert (seen["status"], seen["to_move"], seen["winners"]) == ("abandoned", [], [])
    assert ok(ben.api("GET", f"{room}/record"))["moves"] == [{"seat": 0, "move": "sail 0 1"}]
    assert "This game was abandoned." in ben.page(room).text
    assert ben.page(f"{room}/history").status_code == 200
