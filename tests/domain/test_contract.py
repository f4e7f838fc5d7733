"""What every game must do, tried on both games and on a tiny one of sealed bids."""

import json
import pickle
import random
from dataclasses import replace
from itertools import pairwise

import pytest

from app.domain import catalogue
from app.domain.chance import RecordingChance
from app.domain.errors import MalformedMove, OutOfTurn
from app.domain.game import ASK
from app.domain.game_session import GameSession
from app.domain.history import all_moves
from app.domain.log_entries import LogRow
from app.domain.log_replay import replay_log
from tests.support import auction, murano, serenissima
from tests.support.refusals import refused

GAMES = {
    "murano": (murano.GAME, murano.setup(3)),
    "serenissima": (serenissima.GAME, serenissima.setup(3)),
    "auction": (auction.Auction(), auction.setup(3)),
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def chance():
    return random.Random(3)


@pytest.fixture
def session(game, chance):
    return GameSession.start(*game, chance)[0]


@pytest.fixture
def undoable(session, chance):
    """The ledger before and after the first move of seat 0 that it may take back."""
    while True:
        seat = session.match.to_move[0]
        after, _ = session.play(seat, session.match.legal_moves(seat)[:1], chance)
        if after.can_undo(0):
            return session, after
        moves = session.match.legal_moves(seat)
        session, _ = session.play(seat, [session.match.game.plain_move(session.match.view(seat), moves)], chance)


@pytest.fixture
def random_game(session, chance):
    """The match before each move, and at the end."""
    matches = [session.match]
    while to_move := matches[-1].to_move:
        seat = chance.choice(to_move)
        matches.append(matches[-1].play(seat, chance.choice(matches[-1].legal_moves(seat)), chance)[0])
    return matches


def test_every_game_on_offer_is_tried_here():
    assert set(catalogue.GAMES) <= set(GAMES)


def test_a_seat_that_is_to_move_has_a_plain_move_among_distinct_legal_ones(random_game):
    for match in random_game:
        for seat in match.to_move:
            moves = match.legal_moves(seat)
            assert match.game.plain_move(match.view(seat), moves) in moves
            assert len(set(moves)) == len(moves)


def test_whenever_other_seats_are_awaited_it_is_another_occasion_unless_they_shared_one(random_game):
    for before, after in pairwise(random_game):
        assert set(after.to_move) <= set(before.to_move) or after.occasion != before.occasion


def test_a_move_whose_outcome_depends_on_anothers_secret_says_so(random_game, chance):
    for match in random_game:
        for seat in match.to_move:
            move, recording = chance.choice(match.legal_moves(seat)), RecordingChance(chance)
            after, step = match.play(seat, move, recording)
            if not (step.reveals or recording.drawn or after.finished):
                imagined = match._replace(state=match.game.imagine(match.view(seat), chance))
                assert imagined.play(seat, move, chance)[0].view(seat) == after.view(seat), move


def test_a_game_can_be_stopped_and_scored_at_any_moment(random_game):
    for match in random_game[::7]:
        stopped = match._replace(state=match.game.stop(match.state))
        assert stopped.position().winners
        assert {each.seat for each in match.game.scorers(stopped.state)} <= {0, 1, 2}


def test_a_view_travels_to_a_bots_process_unchanged(random_game):
    view = random_game[len(random_game) // 2].view(1)
    assert pickle.loads(pickle.dumps(view)) == view


def test_a_game_starts_with_each_choice_of_each_option_as_json_gives_it(game, chance):
    rules, setup = game
    for seats in rules.seat_counts:
        usual = rules.start(replace(setup, seats=seats), random.Random(1))
        for option, choices in json.loads(json.dumps(rules.option_choices(setup.edition, seats))).items():
            states = [
                rules.start(replace(setup, seats=seats, options={option: each}), random.Random(1)) for each in choices
            ]
            assert [state == usual for state in states] == [True] + [False] * (len(choices) - 1)


def test_whatever_is_ordered_is_legal_and_without_orders_a_seat_is_asked(random_game, chance):
    for match in random_game:
        for seat in match.to_move if (orders := match.game.orders) else ():
            view = match.view(seat)
            assert orders.move(view, {order.key: ASK for order in orders.standing(view)}, ()) is None
            choices = {order.key: chance.choice(order.choices) for order in orders.standing(view)}
            passes = {phase.key for earlier in random_game[::40] for phase in orders.coming(earlier.view(seat))}
            assert orders.move(view, choices, passes) in (None, *match.legal_moves(seat))


def test_the_log_alone_gives_the_same_game_again(game, chance):
    session, start = GameSession.start(*game, chance)
    changes = [start]
    while not session.match.finished and len(changes) < 300:
        seat = chance.choice(session.match.to_move)
        if len(changes) == 3:
            session, change = session.relink(seat)
        elif session.undo_point and chance.random() < 0.3:
            session, change = session.undo(session.undo_point.seat)
        else:
            session, change = session.play(seat, [chance.choice(session.match.legal_moves(seat))], chance)
        changes.append(change)
        for reader in (None, 0, 1, 2):
            view = session.match.view(reader)
            assert game[0].view(game[0].imagine(view, chance), reader) == view
    again = [*replay_log(*game, [LogRow(change) for change in changes])][-1]
    assert (again.match, again.seq, again.fresh_from) == (session.match, len(changes), session.fresh_from)
    assert all_moves(again.history) == all_moves(session.history)


def test_plain_moves_are_legal_and_get_the_turn_over_with(session, chance):
    for _ in range(3):
        match = session.match
        if 0 in match.to_move:
            move = match.game.plain_move(match.view(0), match.legal_moves(0))
            session, _ = session.play(0, [move], chance)
    assert 0 not in session.match.to_move
    assert not session.match.legal_moves(0)
    with refused("not_your_turn", OutOfTurn):
        session.play(0, [move], chance)


def test_nonsense_is_malformed(session, chance):
    with pytest.raises(MalformedMove):
        session.play(0, ["dance"], chance)


def test_case_and_spacing_mean_nothing(session, chance):
    move = session.match.legal_moves(0)[0]
    assert session.play(0, [f" {move.upper().replace(' ', chr(9) * 2)}\n"], chance)[1].played[0].move == move


def test_an_undo_restores_the_game_but_never_a_seq(undoable):
    before, after = undoable
    undone, _ = after.undo(0)
    assert (undone.match, undone.seq) == (before.match, after.seq + 1)
    assert all_moves(undone.history) == all_moves(before.history)
    for seq in (before.seq, after.seq, undone.seq + 1):
        with refused("stale"):
            undone.require_fresh(0, seq)
    with refused("nothing_to_undo"):
        undone.undo(0)


def test_nobody_undoes_anothers_move(undoable):
    with refused("nothing_to_undo"):
        undoable[1].undo(1)


def test_no_undo_hides_a_reissued_link(undoable):
    assert not undoable[1].relink(1)[0].can_undo(0)


def test_resigning_is_valid_out_of_turn_once_and_for_good(session, chance):
    assert "resign" not in session.match.legal_moves(0)
    session, _ = session.play(2, ["resign"], chance)
    assert not session.match.finished
    assert not session.can_undo(2)
    with refused("already_resigned"):
        session.play(2, ["resign"], chance)


def test_the_last_seat_left_wins(session, chance):
    for seat in (0, 2):
        session, _ = session.play(seat, ["resign"], chance)
    position = session.match.position(1)
    assert (position.finished, position.to_move, position.winners, position.legal_moves) == (True, (), (1,), [])
    with refused("game_over"):
        session.play(1, ["resign"], chance)
