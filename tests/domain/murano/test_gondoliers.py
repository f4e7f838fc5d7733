import pytest

from tests.support.murano import assert_refused, at, play, with_gondoliers


@pytest.mark.parametrize(
    ("colour", "specials", "price"),
    [("white", (), 2), ("grey", (), 5), ("white", ("harbor",), 1), ("grey", ("harbor",), 3)],
)
def test_a_mooring_in_your_own_colour_is_cheaper(colour, specials, price):
    table = play(at("gondolier", specials=specials), f"moor donato {colour}").table
    assert (table.mover.gold, table.mover.gondoliers) == (5 - price, 4)
    assert table.moorings[0] == ((0, None, None, None) if colour == "white" else (None, None, None, 0))


@pytest.mark.parametrize(("move", "after"), [("hire", (2, 6, 1)), ("dismiss", (8, 4, 3))])
def test_the_crew_changes_for_three_gold(move, after):
    mover = play(at("crew"), move).table.mover
    assert (mover.gold, mover.gondoliers, mover.reserve) == after


@pytest.mark.parametrize(
    ("state", "move", "code"),
    [
        (with_gondoliers(at("gondolier"), donato=[1]), "moor donato white", "mooring_taken"),
        (at("gondolier", gondoliers=0), "moor donato white", "no_gondolier"),
        (at("gondolier", gold=4), "moor donato brown", "needs_gold"),
        (at("gondolier"), "moor serenella white", "unknown_island"),
        (at("gondolier"), "moor donato pink", "unknown_colour"),
        (at("crew", reserve=0), "hire", "no_reserve"),
        (at("crew", gold=2), "hire", "needs_gold"),
        (at("crew", gondoliers=0), "dismiss", "no_gondolier"),
    ],
)
def test_a_refused_gondolier_says_why(state, move, code):
    assert_refused(state, move, code)
