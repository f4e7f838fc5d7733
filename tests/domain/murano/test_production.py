import pytest

from tests.support.murano import assert_refused, at, legal, play, with_table, with_tiles
from tests.support.refusals import refused


def with_glassworks(variant="standard", **mover):
    state = at("production", variant=variant, **mover)
    return with_tiles(state, a1=("factory", 0), b1=("factory", 0), c1=("factory", 1))


def test_each_bead_costs_two_points():
    table = play(with_glassworks(), "produce 2", drew=["red", "blue"]).table
    assert (table.mover.vp, table.mover.beads, len(table.bag)) == (1, ("blue", "red"), 28)


def test_production_needs_a_built_glassworks_of_your_own():
    assert_refused(with_tiles(at("production", tiles=("factory",)), a1=("factory", 1)), "produce 0", "no_factory")


def test_each_glassworks_makes_one_bead():
    assert_refused(with_glassworks(vp=20), "produce 3", "too_few_factories")


def test_points_may_fall_to_zero_but_not_below():
    assert play(with_glassworks(vp=2), "produce 1", drew=["red"]).table.mover.vp == 0
    assert_refused(with_glassworks(vp=3), "produce 2", "needs_vp")


def test_the_guild_hall_pays_even_for_no_beads_but_cannot_pay_for_them():
    state = with_glassworks(vp=1, specials=("guild-hall",))
    assert play(state, "produce 0").table.mover.vp == 2
    assert_refused(state, "produce 1", "needs_vp")


def test_in_the_preview_only_the_bag_limits_production():
    assert legal(with_glassworks("preview"), "produce") == [f"produce {count}" for count in range(31)]
    assert play(with_glassworks("preview"), "produce 3", drew=["red"] * 3).table.mover.vp == -6


def test_an_empty_bag_still_allows_a_sale():
    state = with_table(with_glassworks(beads=("red",)), bag=())
    assert_refused(state, "produce 1", "bag_too_empty")
    assert legal(play(state, "produce 0")) == ["sell red 1", "end"]


def test_a_bead_cannot_be_drawn_twice():
    with refused("draw_impossible"):
        play(with_table(with_glassworks(), bag=("blue", "red")), "produce 2", drew=["red", "red"])


@pytest.mark.parametrize(("count", "gold"), [(1, 5), (2, 12), (3, 20)])
def test_one_sale_returns_its_beads_to_the_bag(count, gold):
    state = play(with_table(with_glassworks(beads=("red",) * 4), bag=()), "produce 0", f"sell red {count}")
    assert (state.table.mover.gold, len(state.table.mover.beads)) == (5 + gold, 4 - count)
    assert state.table.bag == ("red",) * count
    assert_refused(state, "sell red 1", "produce_first")


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("sell red 4", "sale_size"),
        ("sell red 0", "sale_size"),
        ("sell blue 1", "too_few_beads"),
        ("sell grey 1", "unknown_colour"),
    ],
)
def test_a_refused_sale_says_why(move, code):
    assert_refused(play(with_glassworks(beads=("red",) * 4), "produce 0"), move, code)
