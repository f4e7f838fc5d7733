import random

import pytest

from app.domain.game_session import GameSession
from app.domain.history import newest_first
from tests.support import auction, murano
from tests.support.refusals import refused


def after(session, *changes):
    for seat, *moves in changes:
        session, _ = session.undo(seat) if moves == ["undo"] else session.play(seat, moves, random.Random(0))
    return session


MURANO = GameSession.start(murano.GAME, murano.setup(), random.Random(0))[0]
AUCTION = GameSession.start(auction.Auction(), auction.setup(), random.Random(0))[0]


def is_fresh(session, seq):
    return [oldest <= seq for oldest in session.fresh_from]


@pytest.mark.parametrize(
    "moves", [("sail 0 1", "buy shop"), ("sail 2 3", "recruit"), ("sail 7 8", "pave"), ("sail 0 1", "pass", "end")]
)
def test_a_draw_or_an_ended_turn_cannot_be_undone(moves):
    assert not after(MURANO, *((0, move) for move in moves)).can_undo(0)


def test_undo_goes_back_step_by_step_as_far_as_the_last_draw():
    drawn = after(MURANO, (0, "sail 7 8"), (0, "pave"))
    undone = after(drawn, (0, "lay donato-a2"), (0, "undo"))
    assert (undone.match, undone.can_undo(0)) == (drawn.match, False)
    assert after(MURANO, (0, "sail 0 1"), (0, "pass"), (0, "undo"), (0, "undo")).match == MURANO.match


def test_moves_sent_together_are_undone_together():
    assert after(MURANO, (0, "sail 2 4", "buy factory"), (0, "undo")).match == MURANO.match


def test_no_move_may_ride_behind_a_draw():
    with refused("move_after_draw"):
        after(MURANO, (0, "sail 0 1", "buy shop", "end"))


def test_a_sealed_bid_makes_only_its_own_seat_stale():
    assert is_fresh(after(AUCTION, (1, "bid 2")), 1) == [True, False, True]


def test_taking_back_a_sealed_bid_makes_only_its_own_seat_stale():
    assert is_fresh(after(AUCTION, (1, "bid 2"), (1, "undo")), 1) == [True, False, True]


def test_taking_back_an_open_move_makes_every_seat_stale():
    assert is_fresh(after(MURANO, (0, "sail 0 1"), (0, "undo")), 2) == [False, False]


def test_opening_the_bids_makes_every_seat_stale_and_is_final():
    session = after(AUCTION, (1, "bid 2"), (0, "bid 1"), (2, "bid 0"))
    assert is_fresh(session, 3) == [False] * 3
    assert (session.match.to_move, session.undo_point) == ((2,), None)


def test_a_sealed_bid_shows_to_its_bidder_alone_and_moves_no_money():
    session = after(AUCTION, (1, "bid 2"))
    assert [next(newest_first(session.history, reader)).move for reader in (None, 0, 1)] == [None, None, "bid 2"]
    assert session.match.position().money == (5, 5, 5)


def test_a_move_that_another_seat_has_followed_stays_done():
    assert not after(AUCTION, (1, "bid 2"), (0, "bid 1"), (0, "undo")).can_undo(1)
