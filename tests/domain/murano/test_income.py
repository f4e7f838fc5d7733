import pytest

from tests.support.murano import assert_refused, at, new, play, with_tiles


def gain(state, *moves):
    return play(state, *moves).table.mover.gold - state.table.mover.gold


def test_the_gold_quay_gives_two_or_with_the_mint_four():
    assert [gain(at("gold", specials=cards), "gold") for cards in ((), ("mint",))] == [2, 4]


def test_passing_gives_one_gold_only_after_a_single_ship():
    assert gain(play(new(), "sail 0 1"), "pass") == 1
    assert gain(play(new(), "sail 0 1", "sail 2 3"), "pass") == 0


@pytest.mark.parametrize(("specials", "gold"), [((), 3), (("customs-house",), 5)])
def test_each_colour_of_your_shops_pays_once_for_each_customer(specials, gold):
    state = with_tiles(at("income", specials=specials), a2="street-red-red", b2="street-red-blue")
    state = with_tiles(state, a1=("shop-red", 0), b1=("shop-red", 0), a3=("shop-blue", 1))
    assert gain(state, "income donato") == gold


def test_income_is_legal_even_if_it_pays_nothing():
    assert gain(with_tiles(at("income"), a2="street", a1=("shop-red", 0)), "income donato") == 0


def test_income_needs_a_shop_of_your_own_on_that_island():
    state = with_tiles(at("income"), a1=("shop-red", 1), b1=("factory", 0))
    assert_refused(state, "income donato", "no_shop_there")
    assert_refused(state, "income burano", "unknown_island")
