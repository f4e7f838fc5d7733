import json
import re
from html import unescape

import pytest

from app.web.idempotency_keys import KEY_FIELD
from tests.support.clients import frames_until, ok, open_room, reach, seq_in, start_game

FRAGMENT = {"hx-request": "true"}


def plan(player, room, trials="", piece=""):
    return player.submit(f"{room}/plan", FRAGMENT, piece=piece, trials=trials)


def ghosts_in(answer):
    assert answer.status_code == 200, answer.text
    return json.loads(unescape(re.search(r'data-ghosts="(.*?)"', answer.text)[1]))


def test_a_plan_shows_its_points_and_income_and_drops_a_place_that_has_been_taken(http):
    room, first, second = start_game(http)
    ok(first.move(room, "sail 7 8", "pave"))
    ok(first.move(room, "lay pietro-b1"))

    answer = plan(second, room, "street pietro-b1;shop-red donato-a1;street-red-red donato-a2;gondolier donato-grey")

    assert ghosts_in(answer) == [
        {"at": "donato-a1", "tile": "shop-red", "seat": 1},
        {"at": "donato-a2", "tile": "street-red-red", "seat": None},
        {"at": "donato-grey", "seat": 1},
    ]
    (vp, planned_vp), income = re.findall(r"(\d+) → <b>(\d+)", answer.text)
    assert (int(planned_vp) - int(vp), income) == (3, ("0", "2"))


def test_nothing_of_a_plan_reaches_a_rival_a_spectator_or_the_log(http, stranger, shared_server):
    room, first, second = start_game(http)

    def seen():
        pages = [reader.page(path).text for reader in (first, stranger) for path in (room, f"{room}/history")]
        return [re.sub(f'data-time="[^"]*"|<input[^>]*name="{KEY_FIELD}"[^>]*>', "", page) for page in pages]

    before = seen(), first.look(room)
    assert ghosts_in(plan(second, room, "gondolier donato-orange"))
    assert (seen(), first.look(room)) == before

    with first.table(room) as rival, stranger.table(room) as spectator:
        for socket in (rival, spectator):
            reach(socket, 1)
        assert ghosts_in(plan(second, room, "gondolier donato-orange"))
        ok(first.move(room, "sail 0 1"))
        frames = [frame for each in (rival, spectator) for frame in frames_until(each, lambda f: seq_in(f) > 1)]
    assert not [frame for frame in frames if "plan-" in frame or 'id="gondoliers"' in frame]
    assert "donato-orange" not in shared_server.output


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"piece": "<castle>"}, "no such piece as “&lt;castle&gt;”"),
        ({"trials": "factory"}, "no place “”"),
        ({"trials": "factory donato-a2"}, "no place “donato-a2”"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused_with_its_reason(http, fields, reason):
    room, first, _ = start_game(http)
    answer = plan(first, room, **fields)
    assert (answer.status_code, reason in answer.text) == (422, True)


def test_only_a_player_of_a_started_game_of_murano_can_plan(http, ada):
    murano, serenissima = start_game(http), start_game(http, game="serenissima")
    answers = [plan(ada, murano[0]), plan(ada, open_room(ada)), plan(serenissima[1], serenissima[0])]
    assert [answer.status_code for answer in answers] == [403, 409, 404]
