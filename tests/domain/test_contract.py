"""What every game must do, tried on Murano and on a game of sealed bids."""

import random

import pytest

from app.domain.errors import MalformedMove, OutOfTurn
from app.domain.history import all_moves
from app.domain.ledger import Ledger
from tests.support import auction, murano
from tests.support.refusals import refused

GAMES = {"murano": (murano.GAME, murano.setup(3)), "auction": (auction.Auction(), auction.setup(3))}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def chance():
    return random.Random(3)


@pytest.fixture
def ledger(game, chance):
    return Ledger.start(*game, chance)[0]


def first_move(ledger, chance):
    return ledger.play(0, ledger.match.legal_moves(0)[:1], chance)[0]


def test_the_log_alone_gives_the_same_game_again(game, chance):
    ledger, start = Ledger.start(*game, chance)
    changes = [start]
    while not ledger.match.finished and len(changes) < 300:
        seat = chance.choice(ledger.match.to_move)
        if len(changes) == 3:
            ledger, change = ledger.relink(seat)
        elif ledger.undo_point and chance.random() < 0.3:
            ledger, change = ledger.undo(ledger.undo_point.seat)
        else:
            ledger, change = ledger.play(seat, [chance.choice(ledger.match.legal_moves(seat))], chance)
        changes.append(change)
        for reader in (None, 0, 1, 2):
            view = ledger.match.view(reader)
            assert game[0].view(game[0].imagine(view, chance), reader) == view
    again = Ledger.open(*game, changes)
    assert (again.match, again.seq, again.fresh_from) == (ledger.match, len(changes), ledger.fresh_from)
    assert all_moves(again.history) == all_moves(ledger.history)


def test_plain_moves_are_legal_and_get_the_turn_over_with(ledger, chance):
    for _ in range(3):
        match = ledger.match
        if 0 in match.to_move:
            move = match.game.plain_move(match.view(0), match.legal_moves(0))
            ledger, _ = ledger.play(0, [move], chance)
    assert 0 not in ledger.match.to_move
    assert not ledger.match.legal_moves(0)
    with refused("not_your_turn", OutOfTurn):
        ledger.play(0, [move], chance)


def test_nonsense_is_malformed(ledger, chance):
    with pytest.raises(MalformedMove):
        ledger.play(0, ["dance"], chance)


def test_case_and_spacing_mean_nothing(ledger, chance):
    move = ledger.match.legal_moves(0)[0]
    assert ledger.play(0, [f" {move.upper().replace(' ', chr(9) * 2)}\n"], chance)[1].played[0].move == move


def test_an_undo_restores_the_game_but_never_a_seq(ledger, chance):
    undone, _ = first_move(ledger, chance).undo(0)
    assert (undone.match, undone.seq, all_moves(undone.history)) == (ledger.match, 3, [])
    for seq in (1, 2, 4):
        with refused("stale"):
            undone.require_fresh(0, seq)
    with refused("nothing_to_undo"):
        undone.undo(0)


def test_nobody_undoes_anothers_move(ledger, chance):
    with refused("nothing_to_undo"):
        first_move(ledger, chance).undo(1)


def test_no_undo_hides_a_reissued_link(ledger, chance):
    assert not first_move(ledger, chance).relink(1)[0].can_undo(0)


def test_resigning_is_valid_out_of_turn_once_and_for_good(ledger, chance):
    assert "resign" not in ledger.match.legal_moves(0)
    ledger, _ = ledger.play(2, ["resign"], chance)
    assert not ledger.match.finished
    assert not ledger.can_undo(2)
    with refused("already_resigned"):
        ledger.play(2, ["resign"], chance)


def test_the_last_seat_left_wins(ledger, chance):
    for seat in (0, 2):
        ledger, _ = ledger.play(seat, ["resign"], chance)
    position = ledger.match.position(1)
    assert (position.finished, position.to_move, position.winners, position.legal_moves) == (True, (), (1,), [])
    with refused("game_over"):
        ledger.play(1, ["resign"], chance)
