import random

import pytest

from app.domain.serenissima import events
from app.domain.serenissima.battle import odds_of
from app.domain.serenissima.scoring import all_points
from app.domain.serenissima.state import Phase
from tests.support.serenissima import GAME, assert_refused, during, galley, play, step

YARD = {"warehouse": ("lumber", "iron")}
FULL = [galley(0, "malta", 4, "wine"), galley(0, "malta", 4, "iron")]
TWO = [galley(0, "venice", 3), galley(0, "genoa", 3)]

# A house rule, a position, the moves up to one that is usually allowed, and its refusal.
FORBIDDING = [
    ({"unused_capitals_can_be_taken": False}, "conquer", [galley(0, "valencia", 2)], {}, ["land 1"]),
    ({"landing_ignores_galleys": False}, "conquer", [galley(0, "tunis", 2), galley(1, "tunis")], {}, ["land 1"]),
    ({"may_land_in_own_ports": False}, "conquer", [galley(0, "venice", 2)], {}, ["land 1"]),
    ({"full_galleys_swap": False}, "buy", FULL, {}, ["swap 1 wine 2 iron"]),
    ({"goods_limit": 2}, "buy", [galley(0, "venice")], {"tunis": {"warehouse": ("wine",)}}, ["load 1"] * 2),
    ({"sailor_limit": 10}, "buy", [galley(0, "venice")], {"venice": YARD}, ["hire venice"] * 2),
    ({"garrison_limit": 9}, "buy", [galley(0, "venice")], {"venice": YARD}, ["hire venice"] * 2),
    ({"garrison_limit": 9}, "buy", [galley(0, "venice", 3)], {}, ["shift sailor 1 garrison"] * 2),
    ({"garrison_limit": 1}, "conquer", [galley(0, "tunis", 3)], {}, ["land 1"] * 2),
    (
        {"quote_holds_for_round": False},
        "buy",
        [galley(0, "genoa")],
        {},
        ["ask genoa", "quote 200", "load 1", "load 1"],
    ),
    *(
        (
            {"hired_sailors_board_at_once": False},
            "buy",
            [galley(0, "venice")],
            {"venice": YARD | {"garrison": 1}},
            ["hire venice", "shift sailor garrison 1", last],
        )
        for last in ("shift sailor garrison 1", "launch venice garrison")
    ),
    (
        {"new_galley_is_ready": False},
        "buy",
        [galley(0, "venice")],
        {"venice": YARD},
        ["launch venice garrison", "end", "sail 2 ragusa"],
    ),
]
CODES = {
    "unused_capitals_can_be_taken": "capital_stays_neutral",
    "landing_ignores_galleys": "port_blockaded",
    "may_land_in_own_ports": "already_yours",
    "full_galleys_swap": "no_swaps",
    "goods_limit": "no_good_left",
    "sailor_limit": "no_sailor_left",
    "garrison_limit": "garrison_full",
    "quote_holds_for_round": "ask_first",
    "hired_sailors_board_at_once": "recruits_stay_ashore",
    "new_galley_is_ready": "not_ready",
}


@pytest.mark.parametrize(("rules", "phase", "galleys", "ports", "moves"), FORBIDDING)
def test_a_house_rule_forbids_what_is_usually_allowed(rules, phase, galleys, ports, moves):
    play(during(phase, *galleys, **ports), *moves)
    assert_refused(
        play(during(phase, *galleys, rules=rules, **ports), *moves[:-1]), moves[-1], CODES[next(iter(rules))]
    )


@pytest.mark.parametrize(
    ("ruling", "moves", "code"),
    [
        ("galleys_never_return", ["sail 1 ragusa", "sail 1 venice"], "been_there"),
        ("galleys_sail_one_by_one", ["sail 1 ragusa", "sail 2 marseille", "sail 1 corfu"], "has_sailed"),
    ],
)
def test_a_house_rule_allows_a_voyage_that_is_usually_forbidden(ruling, moves, code):
    assert_refused(play(during("move", *TWO), *moves[:-1]), moves[-1], code)
    state = play(during("move", *TWO, rules={ruling: False}), *moves)
    assert state.table.galley(1).zone == moves[-1].split()[-1]


def test_galleys_that_take_turns_keep_their_own_range_and_a_refusal_stops_only_one():
    state = during("move", *TWO, galley(1, "ragusa"), rules={"galleys_sail_one_by_one": False})
    state = play(state, "sail 1 ragusa", "sail 2 marseille", "sail 1 corfu", "refuse")
    assert_refused(state, "sail 1 corfu", "has_sailed")
    assert_refused(play(state, "sail 2 barcelona", "sail 2 valencia"), "sail 2 alboran", "has_sailed")


def test_several_sailors_may_land_in_a_port_that_is_being_taken():
    state = during("conquer", galley(0, "tunis", 3), rules={"may_land_in_own_ports": False})
    assert play(state, "land 1", "land 1").table.port("tunis").garrison == 2


def test_a_galleys_price_may_include_its_sailor():
    rules = {"new_galley_needs_a_sailor": False}
    state = during("buy", galley(0, "venice", 2), venice=YARD | {"garrison": 0}, rules=rules)
    assert_refused(state, "launch venice 1", "comes_with_sailor")
    table = play(state, "launch venice garrison").table
    assert ([each.sailors for each in table.galleys], table.port("venice").garrison) == ([2, 1], 0)


@pytest.mark.parametrize(("attacker", "dice"), [(4, (6, 1)), (1, (1, 6))], ids=["attacker", "defender"])
def test_a_prize_may_have_to_wait_for_the_next_round(attacker, dice):
    galleys = galley(0, "malta", attacker), galley(1, "malta", 5 - attacker), galley(0, "malta"), galley(1, "malta")
    state = step(during("attack", *galleys, rules={"prize_may_attack": False}), "attack 1 2", *dice).state
    prize = state.table.turn.question.prize
    state = play(state, "prize 1", *["end"] * (prize == 1))
    assert_refused(state, f"attack {prize} {3 if prize == 1 else 4}", "not_ready")
    while state.table.turn.round == 1:
        state = play(state, "end")
    assert not state.table.unready


def test_the_defender_may_keep_its_last_sailor_and_the_odds_say_so():
    state = during("attack", galley(0, "malta"), galley(1, "malta"), rules={"emptied_galleys_both_sink": False})
    odds = odds_of(state.table, state.table.galley(1), 2)
    assert (odds.win, odds.lose, odds.both) == (5 / 36, 30 / 36, 0)
    assert [(each.owner, each.sailors) for each in step(state, "attack 1 2", 6, 6).state.table.galleys] == [(1, 1)]


def test_a_port_without_a_garrison_may_turn_neutral_before_the_income():
    state = during("sell", ducats=(0, 0), number=12, venice={"garrison": 0}, rules={"empty_ports_stay_owned": False})
    ended = GAME.play(state, 0, "end", random.Random(0))
    assert events.Deserted(0, "venice") in ended.events
    assert (ended.state.table.port("venice").owner, ended.state.table.ducats) == (None, (0, 300))


def test_the_game_ends_when_nobody_has_anything_left():
    state = during("sell", venice={"garrison": 0}, genoa={"garrison": 0}, rules={"empty_ports_stay_owned": False})
    assert play(state, "end").table.turn[:2] == (1, Phase.OVER)


@pytest.mark.parametrize(("scores", "points"), [(True, 4), (False, 0)])
def test_a_player_with_nothing_left_need_not_score(scores, points):
    state = during("sell", genoa={"owner": 0}, rules={"eliminated_players_score": scores})
    assert all_points(state.table)[1] == points
