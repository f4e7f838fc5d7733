import random
from dataclasses import replace

import pytest

from app.bots import situation_of, think
from app.bots.review import expert_seeds, review_piece
from app.domain.murano.ring import cheapest_voyage
from app.domain.record import replay
from app.domain.review import Grade
from tests.support.reviews import Scripted, murano_blunder, review_of, serenissima_blunder

GAMES = ("murano", "serenissima")
BLUNDERS = (murano_blunder, serenissima_blunder)


@pytest.mark.parametrize("plant", BLUNDERS)
def test_a_planted_blunder_is_the_players_costliest_turn(plant):
    game, move = plant()

    review = review_of(game.record)

    turn = review.turn_of(move)
    assert turn.grade in (Grade.MISTAKE, Grade.BLUNDER)
    assert review.key_turns(turn.seat)[0] == turn
    assert all(sum(each.chances) == pytest.approx(1) for each in review.turns)


@pytest.mark.slow
@pytest.mark.parametrize("plant", BLUNDERS)
def test_playing_the_better_move_instead_loses_nothing(plant):
    game, move = plant()
    blundered = review_of(game.record, move).turns[0]
    mended = Scripted(game.setup.game)
    mended.session = mended.session._replace(match=list(replay(game.record))[move - 1])
    mended.play(*blundered.best)
    record = replace(game.record, moves=game.record.moves[: move - 1] + mended.record.moves)

    (turn,) = review_of(record, move).turns

    assert (turn.loss, turn.points, turn.best) == (0, 0, blundered.best)


@pytest.mark.parametrize("name", GAMES)
def test_a_player_who_follows_the_hints_is_never_faulted(name, slow):
    game = Scripted(name)
    while len(game.record.moves) < (50 if slow else 8):
        game.play(*think("expert", situation_of(game.match, game.match.to_move[0]), len(game.record.moves)))

    review = review_of(game.record)

    assert {turn.loss for turn in review.turns} == {0}
    assert [seat.accuracy for seat in review.seats] == [100, 100]
    assert sum(seat.judged_decisions for seat in review.seats) > 1


def test_a_rivals_hidden_cards_change_the_chart_but_no_verdict():
    game = Scripted().play_until(lambda match: all(match.state.cards.characters) and match.to_move == (0,))
    before = game.match
    first = game.play(before.legal_moves(0)[0], "pass", "end")
    other = before._replace(state=before.game.imagine(before.view(0), random.Random(5)))
    assert other.view(0) == before.view(0)
    assert other.view(1) != before.view(1)

    (real,), (imagined,) = (review_piece(each, game.record, first - 1, 0).turns for each in (before, other))

    assert real.loss > 0
    assert real.chances != imagined.chances
    assert real._replace(chances=()) == imagined._replace(chances=())


def test_a_rivals_sealed_bid_changes_no_verdict():
    verdicts = set()
    for rivals_bid in ("bid 0", "bid 1500"):
        game = Scripted("serenissima")
        game.play(rivals_bid, "bid 1000")
        (turn,) = review_of(game.record, 2).turns
        verdicts.add((turn.loss, turn.best))

    ((loss, _),) = verdicts
    assert loss > 0


def test_the_expert_varies_its_sealed_bid_and_none_of_its_bids_is_faulted():
    start = Scripted("serenissima").match
    bids = {think("expert", situation_of(start, 0), seed) for seed in expert_seeds(start, 0, 0)}
    for bid in bids:
        game = Scripted("serenissima")
        game.play(*bid)
        assert review_of(game.record).seats[0].accuracy == 100
    assert len(bids) > 1


def test_a_forced_move_does_not_count():
    game = Scripted().play_until(lambda match: match.legal_moves(match.to_move[0]) == ["end"])
    first = game.play("end")

    review = review_of(game.record, first)

    (turn,) = review.turns
    assert (turn.judged, turn.loss, turn.best) == (False, 0, ("end",))
    assert review.seats[turn.seat].judged_decisions == 0


def test_only_a_turn_that_draws_has_luck():
    game = Scripted()
    table = game.match.state.table
    voyages = [cheapest_voyage(table, quay) for quay, action in enumerate(table.edition.ring) if action == "recruit"]
    legs = min(filter(None, voyages), key=lambda voyage: voyage.price).legs
    game.play(*(f"sail {origin} {to}" for origin, to in legs), "recruit", "keep none", "end")
    game.play(game.match.legal_moves(1)[0], "pass", "end")

    review = review_of(game.record)

    assert [turn.luck != 0 for turn in review.turns] == [True, False]
    assert [seat.luck for seat in review.seats] == [turn.luck for turn in review.turns]


def test_neither_a_resignation_nor_the_turns_played_for_that_seat_count():
    game = Scripted(seats=3)
    game.play(game.match.legal_moves(0)[0], "resign", "pass", "end")
    game.play(game.match.legal_moves(1)[0], "pass", "end")
    game.play("resign", seat=1)

    review = review_of(game.record)

    assert [(turn.move, turn.seat, turn.judged) for turn in review.turns] == [
        (1, 0, False),
        (3, 0, False),
        (5, 1, True),
    ]
    assert review.turns[-1].chances[0] == 0
    assert [seat.loss > 0 for seat in review.seats] == [False, True, False]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_random_play_is_far_less_accurate_than_the_normal_bots(name):
    game = Scripted(name, seed=2)
    while len(game.record.moves) < 120:
        (seat, *_), seq = game.match.to_move, game.session.seq
        game.play_until(lambda _, seq=seq: game.session.seq > seq, "random" if seat else "normal")

    planned, aimless = review_of(game.record).seats

    assert planned.accuracy > aimless.accuracy + 15
