import html
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import Person, assert_calm, client_for, frames_until, ok, open_room, problem
from tests.support.forked_server import ForkedServer
from tests.support.server import clean_environment

EXAMPLE = Path(__file__).parents[2] / "examples" / "api_bot.py"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("bots"), bot_pause_seconds="0") as server:
        yield server
    assert_calm(server.output)


@pytest.fixture
def http(server):
    with client_for(server.url) as client:
        yield client


def example(link):
    environment = clean_environment() | {"no_proxy": "127.0.0.1"}
    return subprocess.Popen([sys.executable, EXAMPLE, link], env=environment, stdout=subprocess.PIPE, text=True)


def test_the_host_seats_a_bot_through_the_api(http, ada):
    ben = Person(http, "Ben")
    room = open_room(ada, ben, seats=3)
    assert problem(ben.api("POST", f"{room}/bots", level="easy")) == (403, "not_host")
    assert problem(ada.api("POST", f"{room}/bots", level="\ud800\0")) == (422, "unknown_level")
    assert [seat["bot"] for seat in ok(ada.api("POST", f"{room}/bots", level="hard"))["seats"]] == [None, None, "hard"]


@pytest.mark.parametrize("game", ["murano", "serenissima"])
def test_the_front_page_starts_a_game_against_the_expert(ada, game):
    room = ada.submit("/solo", game=game, level="expert").headers["location"]
    assert {seat["bot"] for seat in ada.look(room)["seats"]} == {None, "expert"}


def test_one_click_starts_a_game_in_which_a_hint_can_be_played(ada):
    assert ada.submit("/solo", level="grandmaster").status_code == 422
    assert ok(ada.api("GET", "/me/rooms"))["items"] == []
    room = ada.submit("/solo").headers["location"].removesuffix("#guide")
    with ada.live(room) as live:
        frames_until(live, lambda frame: '"legal_moves":["' in frame)
    moves = html.unescape(re.search(r'name="move" value="([^"]+)"', ada.submit(f"{room}/hint").text)[1])
    assert ada.submit(f"{room}/moves", seq=ada.look(room)["seq"], move=moves).status_code == 303


@pytest.mark.slow
def test_the_example_plays_a_bot_to_the_end(server, stranger):
    assert len(EXAMPLE.read_text().splitlines()) < 50
    with example(server.url) as bot:
        try:
            output, _ = bot.communicate(timeout=120)
        finally:
            bot.kill()
    room = stranger.look(re.search(r"/rooms/\w+", output)[0])
    assert (bot.returncode, room["status"], room["resigned"]) == (0, "finished", [])
    assert str(room["scores"]) in output


def test_the_example_joins_by_a_link_and_plays_its_turn(server, ada):
    room = open_room(ada)
    with example(server.url + room) as bot, ada.live(room) as live:
        try:
            frames_until(live, lambda frame: "Example bot" in frame)
            started = ok(ada.api("POST", f"{room}/start"))
            if started["my_seat"] == 0:
                ok(ada.move(room, "sail 0 1", "pass", "end"))
            frames_until(live, lambda frame: f'"seat":{1 - started["my_seat"]},"move":"end"' in frame)
            ok(ada.api("POST", f"{room}/resign"))
            assert bot.wait(30) == 0
        finally:
            bot.kill()


def test_the_front_pages_bots_play_the_game_that_is_chosen_there(ada):
    form = ada.page("/?game=serenissima").text.partition('action="/solo"')[2].partition("</form>")[0]
    assert '<input type="hidden" name="game" value="serenissima">' in form
    assert "New to Serenissima?" in form


def test_each_games_rules_lead_to_the_others(ada):
    assert 'href="/rules/serenissima">' in ada.page("/rules").text
    assert 'href="/rules/murano">' in ada.page("/rules/serenissima").text
