"""Serenissima as the expert sees it: the plans of several planners, each played on to the end of the round."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from app.bots.bot import Situation
from app.bots.expert.model import Candidate, Effort, Features, Judge, Outcomes
from app.bots.serenissima.features import describe
from app.bots.serenissima.planner import Planner
from app.bots.serenissima.weights import HARD, Weights
from app.domain.serenissima import Serenissima
from app.domain.serenissima.bidding import legal_bids
from app.domain.serenissima.notation import parse
from app.domain.serenissima.state import Phase, State, Table
from app.domain.serenissima.view import View, have_bid, view_of

# The points by which another plan must beat the usual one, since a few tries measure it only roughly.
_BENEFIT_OF_THE_DOUBT = 0.7
_OTHER_PLANS = {Phase.BUY: 2, Phase.MOVE: 4}
_MAX_COINS_BID = 9
# The share of a rival's bids that are expected to be anything up to `HARD.highest_bid`, and not to follow the last.
_FREE_BIDS = 0.3
_GAME = Serenissima()


class SerenissimaModel:
    weights_file = Path(__file__).with_name("expert.npz")

    def imagine(self, view: View, rng: random.Random) -> State:
        table = view.table
        bids = [(seat, view.my_bid if seat == view.seat else None) for seat in have_bid(table)]
        return State(table, tuple((seat, likely_bid(table, seat, rng) if bid is None else bid) for seat, bid in bids))

    def features(self, state: State) -> Features:
        return _features(state.table)

    def candidates(self, view: View, legal_moves: Sequence[str], rng: random.Random) -> list[Candidate]:
        assert view.seat is not None
        turn, situation = view.table.turn, Situation(_GAME.id, view.seat, view, tuple(legal_moves))
        if turn.phase is Phase.BID:
            return [Candidate(0, (move,)) for move in legal_moves[: _MAX_COINS_BID + 1]]
        usual = _plan(tuned_weights(), situation, rng)
        others: list[tuple[str, ...]] = []
        if turn.phase is Phase.PLACE:
            others = [(move,) for move in legal_moves]
        elif turn.phase in _OTHER_PLANS and not turn.question and not usual[-1].startswith("ask"):
            others = [_plan(style, situation, rng) for style in islice(_styles(rng), _OTHER_PLANS[turn.phase])]
        # Plans that differ only in the order of their moves are tried once.
        distinct = {tuple(sorted(moves)): moves for moves in reversed([usual, *others])}
        return [Candidate(_BENEFIT_OF_THE_DOUBT * (moves == usual), moves) for moves in distinct.values()]

    def ends_candidate(self, move: str) -> bool:
        return False

    def effort(self, view: View) -> Effort:
        if view.table.turn.phase is Phase.BID:
            return Effort(samples=16, tries=100, window=11)
        return Effort(samples=3, tries=8, window=3.5)

    def outcomes(self, state: State, seat: int, moves: Sequence[str], rng: random.Random) -> Outcomes:
        """A bid or a place is valued once all have their places, and any other move at the end of the round."""
        first = state.table.turn
        # The rivals' bids must not depend on which of the seat's own is tried.
        bids = {each: likely_bid(state.table, each, rng) for each in state.table.bidders}
        for move in moves:
            state = parse(move).play(state, seat, rng).state
        while (table := state.table).to_move and table.turn.round == first.round:
            if first.phase in (Phase.BID, Phase.PLACE) and table.turn.phase not in (Phase.BID, Phase.PLACE):
                break
            mover = table.to_move[0]
            for move in [f"bid {bids[mover]}"] if table.bidders else _usual_plan(table, mover):
                state = parse(move).play(state, mover, rng).state
        return [(1, _features(state.table))]

    def look_ahead(self, state: State, seat: int, moves: Sequence[str], rng: random.Random, judge: Judge) -> Outcomes:
        """The outcomes already reach the end of the round."""
        return ()


@cache
def tuned_weights() -> Weights:
    """The planner's weights as training left them."""
    return replace(HARD, **json.loads(SerenissimaModel.weights_file.with_suffix(".json").read_text("utf-8")))


def likely_bid(table: Table, seat: int, rng: random.Random) -> int:
    """Guesses a bid, in ducats: mostly just above the bids of the round before, as `hard` bids."""
    weights = replace(HARD, outbids=False) if rng.random() < _FREE_BIDS else HARD
    situation = Situation(_GAME.id, seat, View(table, seat), tuple(legal_bids(table, seat)))
    return int(_plan(weights, situation, rng)[0].split()[1])


def _styles(rng: random.Random) -> Iterator[Weights]:
    """Yields planners' weights that lean one way or another: bold or careful, and with some noise."""
    usual = tuned_weights()
    while True:
        for lean in (1, -1):
            boldness = 2 ** (lean * rng.uniform(0.3, 1.3))
            yield replace(
                usual,
                daring=usual.daring * boldness,
                fear=usual.fear / boldness,
                raid=min(1, usual.raid / boldness),
                galley=usual.galley * 2 ** rng.uniform(-0.7, 0.7),
                misjudgement=rng.uniform(0.1, 0.6),
            )


def _plan(weights: Weights, situation: Situation, rng: random.Random) -> tuple[str, ...]:
    moves = Planner(weights).choose(situation, rng)
    return (moves,) if isinstance(moves, str) else tuple(moves)


@lru_cache(maxsize=256)
def _usual_plan(table: Table, seat: int) -> tuple[str, ...]:
    """Without noise, a plan depends on the table alone. So tries that differ only in their dice share their plans."""
    asked = table.turn.question or table.turn.phase is Phase.PLACE
    legal_moves = tuple(_GAME.legal_moves(State(table), seat)) if asked else ()
    return _plan(tuned_weights(), Situation(_GAME.id, seat, view_of(State(table), seat), legal_moves), random.Random(0))


@lru_cache(maxsize=256)
def _features(table: Table) -> Features:
    return Features((), _GAME.standing(State(table))) if table.turn.phase is Phase.OVER else Features(describe(table))
