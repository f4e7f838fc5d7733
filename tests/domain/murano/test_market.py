from collections import Counter

import pytest

from tests.support.murano import assert_refused, at, legal, play, with_piles


@pytest.mark.parametrize(
    ("ware", "drew", "price"),
    [
        ("factory", [], 1),
        ("special", [], 2),
        ("shop", ["shop-blue"], 2),
        ("shop-red", [], 4),
        ("palace", ["palace-1"], 2),
        ("palace-3", [], 4),
    ],
)
def test_a_bought_tile_goes_from_its_pile_to_the_hand(ware, drew, price):
    kind, tile = ware.partition("-")[0], drew[0] if drew else ware
    before = at(kind)
    after = play(before, f"buy {ware}", drew=drew).table
    assert (after.mover.gold, after.mover.tiles) == (5 - price, (tile,))
    assert Counter(before.table.piles.of(kind)) - Counter(after.piles.of(kind)) == {tile: 1}


@pytest.mark.parametrize(
    ("state", "move", "code"),
    [
        (at("shop", gold=3), "buy shop-red", "needs_gold"),
        (at("shop"), "buy palace", "wrong_quay"),
        (at("shop"), "buy shop-green", "unknown_tile"),
        (at("build"), "buy street", "unknown_tile"),
        (with_piles(at("shop"), shop=()), "buy shop", "pile_empty"),
        (with_piles(at("shop"), shop=("shop-blue",)), "buy shop-red", "none_of_that_tile"),
    ],
)
def test_a_refused_purchase_says_why(state, move, code):
    assert_refused(state, move, code)


def test_the_market_hall_makes_a_random_shop_free():
    assert legal(at("shop", gold=0, specials=("market-hall",)), "buy") == ["buy shop"]
