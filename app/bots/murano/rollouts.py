"""Rollouts: playing on from a guessed state, with every seat choosing its candidate of highest gain."""

import random
from math import tanh

from app.bots.murano.candidates import list_candidates
from app.bots.murano.evaluation import Evaluation, ScoredMoves
from app.bots.murano.forecast import forecast_for, turns_left
from app.bots.murano.weights import Weights
from app.domain.murano.notation import parse
from app.domain.murano.state import Phase, State
from app.domain.murano.view import view_of

# The weights of later gains against the first candidate's gain: the seat's own, and all rivals' together.
_OWN_SHARE = 0.5
_RIVALS_SHARE = 0.35
# Beyond about this margin, more points hardly change who wins. The second margin is for a finished game.
_SAFE_MARGIN = 15
_SAFE_FINAL_MARGIN = 2
_ROLLOUT_ROUNDS = 6


class Rollout:
    def __init__(self, state: State, weights: Weights, seed: int) -> None:
        self._state, self._weights, self._chance = state, weights, random.Random(seed)
        self._seat, self._seats = state.table.turn.seat, len(state.table.players)
        # The number of decisions made so far. The search uses it to measure its work.
        self.steps = 0

    def gains(self, first: ScoredMoves) -> float:
        """The seat's gains less its rivals', up to its next turn. Gains are expected values, so luck matters little."""
        total = first.gain
        self._finish_turn(first)
        while not self._over:
            candidate = self._decide()
            if self._state.table.turn.seat == self._seat:
                return total + _OWN_SHARE * candidate.gain
            total -= _RIVALS_SHARE * candidate.gain / (self._seats - 1)
            self._finish_turn(candidate)
        return total

    def final_margin(self, first: ScoredMoves) -> float:
        """The seat's lead over its best rival at the end, or after a few rounds, flattened beyond a safe margin."""
        turns = _ROLLOUT_ROUNDS * self._seats
        self._finish_turn(first)
        while not self._over and (turns > 0 or self._state.table.finisher is not None):
            self._finish_turn(self._decide())
            turns -= 1
        table, cards = self._state
        left = turns_left(table, self._weights)
        totals = [
            Evaluation(table, seat, hand, forecast_for(table, seat, left, self._weights)).total()
            for seat, hand in enumerate(cards.characters)
        ]
        self.steps += 1
        margin = totals.pop(self._seat) - max(totals)
        return _SAFE_MARGIN * tanh(margin / (_SAFE_FINAL_MARGIN if self._over else _SAFE_MARGIN))

    @property
    def _over(self) -> bool:
        return self._state.table.turn.phase is Phase.OVER

    def _decide(self) -> ScoredMoves:
        turn = self._state.table.turn
        self.steps += turn.phase is not Phase.END
        return max(list_candidates(view_of(self._state, turn.seat), self._weights))

    def _finish_turn(self, candidate: ScoredMoves) -> None:
        while True:
            for move in candidate.moves:
                self._state = parse(move).play(self._state, self._chance).state
            if candidate.moves[-1] == "end":
                return
            candidate = self._decide()
