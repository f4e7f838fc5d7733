import pytest

from tests.support.serenissima import GAME, during, galley, new, play, step


def move_by_standing_orders(state, passes=(), **choices):
    view = GAME.view(state, GAME.to_move(state)[0])
    usual = {order.key: order.usual for order in GAME.orders.standing(view)}
    return GAME.orders.move(view, usual | {key.replace("_for_", "."): each for key, each in choices.items()}, passes)


def test_a_price_is_set_by_rival_and_apart_for_a_monopoly():
    plain = play(during("buy", galley(0, "genoa"), seats=3), "ask genoa")
    sole = play(during("buy", galley(0, "cyrene"), cyrene={"owner": 1}), "ask cyrene")
    assert (move_by_standing_orders(plain), move_by_standing_orders(sole)) == ("quote 200", "quote 500")
    assert move_by_standing_orders(plain, price_for_0="100", price_for_2="300") == "quote 100"
    assert move_by_standing_orders(sole, price_for_0="100", monopoly_price_for_0="1000") == "quote 1000"
    assert move_by_standing_orders(plain, price_for_0="ask") is None


def test_passage_is_allowed_unless_ordered_otherwise():
    asked = play(during("move", galley(0, "venice", 2), galley(1, "ragusa")), "sail 1 ragusa", "sail 1 corfu")
    assert [
        move_by_standing_orders(asked),
        *(move_by_standing_orders(asked, passage_for_0=each) for each in ("refuse", "ask")),
    ] == [
        "allow",
        "refuse",
        None,
    ]


@pytest.mark.parametrize(
    ("choice", "move"), [("one", "prize 1"), ("half", "prize 2"), ("most", "prize 3"), ("sink", "sink"), ("ask", None)]
)
def test_a_defenders_prize_gets_the_crew_ordered_as_far_as_it_fits(choice, move):
    state = during("attack", galley(0, "malta", 1, "gold", "gold"), galley(1, "malta", 5))
    assert move_by_standing_orders(step(state, "attack 1 2", 1, 1).state, prize=choice) == move


def test_an_attacker_picks_its_own_prize_crew_even_if_it_passed_the_phase():
    state = step(during("attack", galley(0, "malta", 5), galley(1, "malta")), "attack 1 2", 6, 1).state
    assert move_by_standing_orders(state, {"1.attack"}) is None


def test_a_pass_holds_for_its_phase_of_its_round_only():
    state = during("move", galley(0, "venice"), number=3)
    assert [move_by_standing_orders(state, {each}) for each in ("3.move", "4.move", "3.buy")] == ["end", None, None]


def test_passing_the_bid_bids_nothing_and_takes_a_place_without_asking():
    picking = play(new(3), "bid 200", "bid 100", "bid 0")
    assert move_by_standing_orders(new(), {"1.bid"}) == "bid 0"
    assert [
        move_by_standing_orders(picking),
        move_by_standing_orders(picking, {"1.bid"}),
        move_by_standing_orders(picking, place="latest"),
    ] == [
        None,
        "place 1",
        "place 3",
    ]


def test_the_coming_phases_are_those_not_yet_begun_up_to_the_end_of_the_next_round():
    def coming(number, seat):
        return [each.key for each in GAME.orders.coming(GAME.view(during("conquer", number=number), seat))]

    assert (coming(12, 0), coming(12, 1)) == (["12.sell"], ["12.conquer", "12.sell"])
    assert coming(1, 0) == ["1.sell", "2.bid", "2.buy", "2.move", "2.attack", "2.conquer", "2.sell"]


def test_a_standing_bid_is_made_as_far_as_the_cash_goes():
    poor = play(during("sell", ducats=(0, 0)), "end")
    assert [
        move_by_standing_orders(new()),
        move_by_standing_orders(new(), bid="500"),
        move_by_standing_orders(poor, bid="500"),
    ] == [None, "bid 500", "bid 300"]
