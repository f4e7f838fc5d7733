import random
from dataclasses import replace

import pytest

from app.domain.catalogue import format_of, game_for, new_setup
from app.domain.editions.reading import shipped_editions
from app.domain.murano.state import Phase
from app.domain.result import result_of
from app.domain.serenissima.selling import sale
from tests.support import serenissima
from tests.support.murano import GAME, assert_refused, at, legal, new, play, with_piles, with_table, with_tiles
from tests.support.random_editions import random_game
from tests.support.refusals import refused


def start(game="murano", seats=2, variant=None, **options):
    setup = new_setup(game, seats, variant=variant, options=options)
    return game_for(setup).start(setup, random.Random(0))


def under(state, game="murano", **options):
    edition = start(game, variant=state.table.edition.variant, **options).table.edition
    return with_table(state, edition=edition)


@pytest.mark.parametrize("file", shipped_editions().values(), ids=shipped_editions())
def test_the_usual_value_of_every_house_rule_gives_the_same_game(file):
    setup, usual = new_setup(file.game, 2, edition=file.id), format_of(file.game).usual_rules(file, "standard", 2)
    assert usual.keys() == format_of(file.game).house_rules(file).keys.keys()
    assert random_game(replace(setup, options=usual))[0].moves == random_game(setup)[0].moves


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"leave_out": ["pilgrin"]}, r"leave_out\[0\].*Did you mean “pilgrim”"),
        ({"leave_out": list(new(4).table.edition.characters)[:33]}, "leave_out: With 2 players, no character is left"),
        ({"start_gold": -1}, "start_gold: Write a whole number from 0 to 99"),
        ({"start_reserve": 12}, "start_reserve: A player may have 14"),
        ({"ships_sail_once": 0}, "ships_sail_once: Write true or false"),
    ],
)
def test_bad_house_rules_are_refused_by_name(options, words):
    with refused("bad_house_rules") as caught:
        start(seats=4, **options)
    caught.match(words)


def test_cards_are_left_out_and_seats_start_as_chosen():
    table, cards = start(seats=3, leave_out=["Pilgrim", "mint"], start_gold=[1, 9], start_vp=0, pass_gold=2)
    assert {"pilgrim", "mint"}.isdisjoint(cards.character_deck.unseen + cards.special_deck.unseen)
    assert [(each.gold, each.vp, each.numbers.pass_gold) for each in table.players] == [(1, 0, 2), (9, 0, 2), (9, 0, 2)]


def test_passing_may_pay_after_two_ships():
    state = play(start(passing_pays_after_one_ship_only=False), "sail 0 1", "sail 2 3", "pass")
    assert state.table.mover.gold == 5 - 1 + 1


@pytest.mark.parametrize(("breaks", "winners"), [(True, (1,)), (False, (0, 1))])
def test_gold_need_not_break_ties(breaks, winners):
    assert result_of(GAME.standing(GAME.stop(start(start_gold=[1, 2], gold_breaks_ties=breaks)))).winners == winners


def test_palaces_may_all_stay_in():
    assert len(start(palaces_are_set_aside=False).table.piles.palace) == 12


def test_a_ship_may_sail_twice_at_the_price_of_two():
    table = play(start(ships_sail_once=False), "sail 2 3", "sail 3 4").table
    assert (4 in table.ships, table.mover.gold) == (True, 4)


def test_a_player_without_gold_may_look_at_characters_but_keeps_none():
    state = play(under(at("recruit", gold=0), recruiting_needs_gold=False), "recruit", drew=["doge", "poet", "dyer"])
    assert legal(state) == ["keep none"]
    assert_refused(state, "keep doge", "needs_gold")


def test_moorings_may_be_only_in_the_colours_that_play_and_pay_their_owner():
    state = play(start(moorings_in_all_colours=False, mooring_price_goes_to_bank=False), "sail 5 6")
    assert legal(state, "moor donato") == ["moor donato white", "moor donato brown"]
    assert_refused(state, "moor donato grey", "unknown_colour")
    assert [each.gold for each in play(state, "moor donato brown").table.players] == [0, 10]


def test_a_bead_may_be_required_and_sold_beads_may_leave_the_game():
    state = with_tiles(at("production"), a1=("factory", 0))
    state = under(state, may_make_no_beads=False, sold_beads_return=False)
    assert legal(state, "produce") == ["produce 1"]
    assert_refused(state, "produce 0", "must_make_a_bead")
    assert len(play(state, "produce 1", "sell red 1", drew=["red"]).table.bag) == 29


def test_a_drawn_street_may_be_put_back():
    before = under(at("build"), drawn_street_must_be_laid=False)
    state = play(before, "pave", drew=["street"])
    assert "end" in legal(state)
    table = play(state, "end").table
    assert (table.turn.seat, table.turn.phase) == (1, Phase.SAIL)
    assert sorted(table.piles.street) == sorted(before.table.piles.street)


def test_streets_may_have_to_join():
    state = play(under(with_tiles(at("build"), a2="street"), streets_go_anywhere=False), "pave", drew=["street"])
    assert legal(state, "lay donato") == ["lay donato-b2"]
    assert "lay pietro-b1" in legal(state)
    assert_refused(state, "lay donato-d2", "street_must_join")


def test_a_corner_may_be_enough_to_build():
    state = under(with_tiles(at("build", tiles=("factory",)), a2="street"), buildings_need_an_edge=False)
    assert legal(state, "build") == [f"build factory donato-{site}" for site in ("a1", "b1", "a3")]


def test_cards_may_be_shuffled_back():
    state = play(
        under(at("recruit"), unkept_cards_go_under=False), "recruit", "keep doge", drew=["doge", "poet", "dyer"]
    )
    assert state.cards.character_deck.under == ()
    assert {"poet", "dyer"} < set(state.cards.character_deck.unseen)


def test_a_limit_on_tiles_lapses_when_nothing_can_be_built():
    state = under(at("factory", tiles=("special",)), tile_limit=1)
    assert_refused(state, "buy factory", "hand_full")
    assert legal(with_piles(state, street=()), "buy") == ["buy factory"]


def test_powers_start_as_chosen():
    table = start("serenissima", start_ducats=900, start_galleys=1, start_garrison=3, start_sailors=2).table
    assert (table.ducats, table.port("venice").garrison) == ((900, 900), 3)
    assert [galley.sailors for galley in table.galleys] == [2, 2]


def test_ducats_need_not_break_ties():
    state = with_table(start("serenissima", ducats_break_ties=False), ducats=(0, 100))
    assert result_of(serenissima.GAME.standing(state)).winners == (0, 1)


@pytest.mark.parametrize(
    ("options", "ducats"),
    [({}, (300, 0)), ({"income_in_last_round": False}, (0, 0)), ({"income_needs_own_capital": False}, (600, 0))],
)
def test_the_capitals_income_can_be_changed(options, ducats):
    state = under(serenissima.during("sell", ducats=(0, 0), number=12, genoa={"owner": 0}), "serenissima", **options)
    assert serenissima.GAME.play(state, 0, "end", random.Random(0)).state.table.ducats == ducats


@pytest.mark.parametrize(
    ("ruling", "left"), [("conquest_keeps_fort", (False, ("iron",))), ("conquest_keeps_warehouse", (True, ()))]
)
def test_a_conquest_may_cost_the_port_its_fort_or_goods(ruling, left):
    tunis = {"owner": 1, "fort": True, "warehouse": ("iron",)}
    state = serenissima.during("conquer", serenissima.galley(0, "tunis", 2), tunis=tunis)
    state = under(state, "serenissima", **{ruling: False})
    port = serenissima.GAME.play(state, 0, "land 1", random.Random(0)).state.table.port("tunis")
    assert (port.fort, port.warehouse) == left


@pytest.mark.parametrize(("counts", "bonus"), [(True, 0), (False, 500)])
def test_a_good_that_a_rival_only_produces_may_open_a_market(counts, bonus):
    state = serenissima.during("sell", variant="new-markets", tunis={"owner": 1})
    table = under(state, "serenissima", bonus_counts_produce=counts).table
    assert sale(table, 0, table.port("tunis"), "iron").bonus == bonus
