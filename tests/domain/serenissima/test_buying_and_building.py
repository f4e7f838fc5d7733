import pytest

from app.domain.serenissima.buying import monopolies
from app.domain.serenissima.state import Galley
from tests.support.serenissima import GAME, assert_refused, during, galley, play


@pytest.mark.parametrize(("port", "good"), [("venice", "wine"), ("tunis", "gold")])
def test_a_good_costs_100_at_ones_own_port_or_a_neutral_one(port, good):
    state = during("buy", galley(0, port, 3))
    assert_refused(state, f"ask {port}", "fixed_price")
    state = play(state, "load 1", "load 1")
    assert (state.table.galley(1).cargo, state.table.ducats) == ((good, good), (1800, 2000))
    assert assert_refused(state, "load 1", "galley_full") == "A galley holds 5; this one is full."


def test_an_opponent_names_one_price_for_the_round_and_is_paid():
    state = during("buy", galley(0, "genoa"), galley(0, "genoa"))
    assert_refused(state, "load 1", "ask_first")
    asked = play(state, "ask genoa")
    assert (GAME.to_move(asked), GAME.legal_moves(asked, 1)) == ((1,), ["quote 100", "quote 200", "quote 300"])
    assert_refused(asked, "quote 400", "quote_range")
    assert_refused(asked, "end", "quote_first")
    bought = play(asked, "quote 300", "load 1", "load 2")
    assert bought.table.ducats == (1400, 2600)
    assert_refused(bought, "ask genoa", "already_quoted")
    assert GAME.occasion(asked) != GAME.occasion(state) == GAME.occasion(bought)


def test_a_monopoly_may_ask_up_to_1000():
    shared = during("buy", galley(0, "tunis"), tunis={"owner": 1})
    sole = during("buy", galley(0, "tunis"), tunis={"owner": 1}, tripoli={"owner": 1})
    assert (monopolies(shared.table), monopolies(sole.table)) == ({}, {"gold": 1})
    assert [GAME.legal_moves(play(each, "ask tunis"), 1)[-1] for each in (shared, sole)] == ["quote 300", "quote 1000"]


def test_valencia_with_only_iron_builds_a_galley_no_fort_and_hires_one_sailor():
    state = during("buy", valencia={"owner": 0, "garrison": 1, "warehouse": ("iron",)})
    assert sorted(GAME.legal_moves(state, 0)) == ["end", "hire valencia", "launch valencia garrison"]
    assert "A fort needs lumber and gold," in assert_refused(state, "fortify valencia", "fort_materials")
    state = play(state, "hire valencia", "launch valencia garrison")
    assert_refused(state, "hire valencia", "no_recruits")
    assert_refused(state, "launch valencia garrison", "already_built")
    table = state.table
    assert (table.galleys, table.ducats[0]) == ((Galley(1, 0, "valencia", 1),), 1400)
    assert (table.port("valencia").garrison, table.port("valencia").warehouse) == (1, ("iron",))
    assert "load 1" in GAME.legal_moves(state, 0)


def test_a_new_galley_takes_its_sailor_from_a_galley_that_can_spare_one():
    yard = {"garrison": 0, "warehouse": ("iron", "lumber")}
    state = during("buy", galley(0, "venice", 2), galley(0, "venice"), galley(0, "ragusa", 3), venice=yard)
    for origin, code in (("garrison", "garrison_empty"), (2, "last_sailor"), (3, "not_in_zone")):
        assert_refused(state, f"launch venice {origin}", code)
    assert [each.sailors for each in play(state, "launch venice 1").table.galleys] == [1, 1, 3, 1]


def test_a_port_has_one_fort_and_builds_one_thing_a_round():
    state = play(during("buy", venice={"warehouse": ("lumber", "gold", "iron")}), "fortify venice")
    assert (state.table.port("venice").fort, state.table.ducats[0]) == (True, 1500)
    assert_refused(state, "fortify venice", "has_fort")
    assert_refused(state, "launch venice garrison", "already_built")


def test_the_box_has_28_galleys_and_20_forts():
    others = [port.id for port in during("buy").table.ports][1:21]
    forts = {port: {"fort": True} for port in others}
    state = during("buy", *[galley(1, "malta")] * 28, venice={"warehouse": ("lumber", "gold", "iron")}, **forts)
    assert_refused(state, "launch venice garrison", "no_galley_left")
    assert_refused(state, "fortify venice", "no_fort_left")


def test_sailors_move_between_galleys_and_ones_own_port_only():
    state = during("buy", galley(0, "venice", 1, "iron"), galley(0, "genoa", 2))
    table = play(state, "shift sailor garrison 1", "shift sailor garrison 1", "shift sailor 1 garrison").table
    assert (table.galley(1).sailors, table.port("venice").garrison) == (2, 7)
    assert_refused(state, "shift sailor 1 garrison", "last_sailor")
    assert_refused(state, "shift iron 1 garrison", "goods_stay_aboard")
    assert_refused(state, "shift sailor 2 garrison", "not_your_port")
    assert_refused(state, "shift sailor 2 1", "not_in_zone")


def test_at_sea_goods_change_galleys_and_two_full_ones_swap():
    state = during("buy", galley(0, "malta", 5), galley(0, "malta", 1, "gold", "gold", "wine", "wine"))
    assert_refused(state, "shift gold 2 1", "galley_full")
    assert_refused(state, "swap 1 gold 2 sailor", "not_aboard")
    table = play(state, "swap 1 sailor 2 wine", "dump 2 gold", "shift wine 1 2").table
    assert [(each.sailors, each.cargo) for each in table.galleys] == [(4, ()), (2, ("gold", "wine", "wine"))]
