import random

import pytest

from app.domain.murano.ring import cheapest_voyage, opening_voyages
from tests.support.murano import assert_refused, legal, new, play


def test_the_first_player_may_sail_any_ship_into_the_open_water_ahead():
    sailings = [(0, 1), (2, 3), (2, 4), (5, 6), (7, 8), (9, 10), (11, 12), (11, 13), (14, 15), (16, 17)]
    assert legal(new()) == [f"sail {origin} {to}" for origin, to in sailings]


@pytest.mark.parametrize("move", ["sail 0 3", "sail 0 2", "sail 2 1"], ids=["past", "onto", "backwards"])
def test_a_ship_cannot_pass_another(move):
    assert_refused(new(), move, "ship_blocked")


@pytest.mark.parametrize(
    ("move", "code"), [("sail 1 3", "no_ship_there"), ("sail 0 0", "ship_must_move"), ("sail 16 18", "unknown_space")]
)
def test_an_impossible_sailing_says_why(move, code):
    assert_refused(new(), move, code)


def test_quay_0_follows_quay_17():
    assert play(new(), "sail 0 1", "sail 16 0").table.action == "gold"


def test_no_ship_sails_twice_in_a_turn():
    assert_refused(play(new(), "sail 2 3"), "sail 3 4", "ship_has_sailed")


@pytest.mark.parametrize(("specials", "purses"), [((), [5, 4, 2]), (("lighthouse",), [5, 5, 4])])
def test_each_further_ship_costs_one_more(specials, purses):
    moves = ["sail 0 1", "sail 2 3", "sail 5 6"]
    assert [play(new(specials=specials), *moves[:count]).table.mover.gold for count in (1, 2, 3)] == purses


def test_without_gold_only_the_first_ship_sails():
    assert_refused(play(new(gold=0), "sail 0 1"), "sail 2 3", "needs_gold")


def test_the_fares_shown_off_turn_are_those_of_the_next_turn():
    table = new().table
    rng, quays = random.Random(1), range(len(table.edition.ring))
    for count in [*range(1, len(quays))] * 5:
        table = table._replace(ships=tuple(rng.sample(quays, count)))
        assert opening_voyages(table.ships, len(quays), 0) == tuple(cheapest_voyage(table, quay) for quay in quays)
    assert [voyage and voyage.price for voyage in opening_voyages((0, 1, 2), 5, 1)] == [None, 1, 0, 0, 0]
