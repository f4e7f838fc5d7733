import random

import pytest

from app.domain.game_session import GameSession
from app.domain.history import newest_first
from app.domain.serenissima.events import BidsOpened
from app.domain.serenissima.state import Phase
from tests.support.refusals import refused
from tests.support.serenissima import GAME, assert_refused, during, galley, new, play, setup, step


def after_bids(*bids):
    chance = random.Random(0)
    session, _ = GameSession.start(GAME, setup(3), chance)
    for seat, bid in bids:
        session, _ = session.play(seat, [f"bid {bid}"], chance)
    return session


def everything_visible_to(session, reader):
    seats = () if reader is None else (reader,)
    log = list(newest_first(session.history, reader))
    return session.match.view(reader), session.match.position(*seats), log, session.fresh_from, session.undo_point


@pytest.mark.parametrize("reader", [None, 0, 2])
def test_a_sealed_bid_shows_to_nobody_else(reader):
    low, high = after_bids((2, 300), (1, 0)), after_bids((2, 300), (1, 2000))
    assert everything_visible_to(low, reader) == everything_visible_to(high, reader)
    assert (low.match.view(1).my_bid, high.match.view(1).my_bid) == (0, 2000)
    assert high.match.position().money == (2000,) * 3


def test_a_bid_is_final_and_makes_no_other_stale():
    session = after_bids((1, 500))
    session.require_fresh(0, 1)
    with refused("nothing_to_undo"):
        session.undo(1)
    with refused("not_your_turn"):
        session.play(1, ["bid 0"], random.Random(0))


def test_every_bid_is_paid_and_the_highest_picks_first():
    state = play(new(3), "bid 100", "bid 700", "bid 300")
    assert (state.table.ducats, state.table.bids, GAME.to_move(state)) == ((1900, 1300, 1700), (100, 700, 300), (1,))
    state = play(state, "place 3")
    assert_refused(state, "place 3", "place_taken")
    assert_refused(state, "place 0", "unknown_place")
    table = play(state, "place 1").table
    assert (table.order, table.turn.phase, table.turn.seat) == ((2, 0, 1), Phase.BUY, 2)


def test_chance_breaks_ties_by_drawing_seats():
    opened = step(play(new(4), "bid 0", "bid 100", "bid 0"), "bid 0", 3, 0)
    assert BidsOpened((0, 100, 0, 0), (1, 3, 0, 2)) in opened.events


@pytest.mark.parametrize(
    ("move", "code"), [("bid 150", "bid_in_coins"), ("bid 2100", "needs_ducats"), ("end", "now_bid")]
)
def test_a_bid_is_in_hundreds_and_within_ones_cash(move, code):
    assert_refused(new(), move, code)


def test_a_seat_without_cash_is_not_asked_and_one_that_is_out_gets_no_place():
    lost = {"owner": 0}
    state = during("sell", galley(1, "malta"), seats=3, ducats=(0, 0, 900), genoa=lost, valencia=lost)
    state = play(state, "end")
    assert GAME.to_move(state) == (0,)
    table = play(state, "bid 100", "place 2").table
    assert (table.bids, table.order) == ((100, 0, None), (1, 0))
    assert GAME.standing(state).scores[2] == 1
