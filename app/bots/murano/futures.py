"""Playing on from an imagined state, with every seat doing what gains it most."""

import random
from math import tanh

from app.bots.murano.appraisal import Appraisal
from app.bots.murano.choice import Choice
from app.bots.murano.options import choices
from app.bots.murano.outlook import outlook_for, turns_left
from app.bots.murano.weights import Weights
from app.domain.murano.notation import parse
from app.domain.murano.state import Phase, State
from app.domain.murano.view import view_of

# How much an imagined gain counts against the one at hand: one's own, and the rivals' together.
_OWN_SHARE = 0.5
_RIVALS_SHARE = 0.35
# Beyond a margin of about this, more points hardly change who wins: while the game goes on, and once it is over.
_SAFE_MARGIN = 15
_SAFE_AT_THE_END = 2
_ROUNDS_PLAYED_OUT = 6


class Future:
    def __init__(self, state: State, weights: Weights, seed: int) -> None:
        self._state, self._weights, self._chance = state, weights, random.Random(seed)
        self._seat, self._seats = state.table.turn.seat, len(state.table.players)
        # The decisions made so far, which is what thinking costs.
        self.steps = 0

    def gains(self, first: Choice) -> float:
        """The seat's gains less its rivals', up to its next turn. They are expected gains, so luck matters little."""
        total = first.gain
        self._finish_turn(first)
        while not self._over:
            choice = self._decide()
            if self._state.table.turn.seat == self._seat:
                return total + _OWN_SHARE * choice.gain
            total -= _RIVALS_SHARE * choice.gain / (self._seats - 1)
            self._finish_turn(choice)
        return total

    def final_margin(self, first: Choice) -> float:
        """How surely the seat leads its best rival when the game is over, or else some rounds on."""
        turns = _ROUNDS_PLAYED_OUT * self._seats
        self._finish_turn(first)
        while not self._over and (turns > 0 or self._state.table.finisher is not None):
            self._finish_turn(self._decide())
            turns -= 1
        table, cards = self._state
        left = turns_left(table, self._weights)
        totals = [
            Appraisal(table, seat, hand, outlook_for(table, seat, left, self._weights)).total()
            for seat, hand in enumerate(cards.characters)
        ]
        self.steps += 1
        margin = totals.pop(self._seat) - max(totals)
        return _SAFE_MARGIN * tanh(margin / (_SAFE_AT_THE_END if self._over else _SAFE_MARGIN))

    @property
    def _over(self) -> bool:
        return self._state.table.turn.phase is Phase.OVER

    def _decide(self) -> Choice:
        turn = self._state.table.turn
        self.steps += turn.phase is not Phase.END
        return max(choices(view_of(self._state, turn.seat), self._weights))

    def _finish_turn(self, choice: Choice) -> None:
        while True:
            for move in choice.moves:
                self._state = parse(move).play(self._state, self._chance).state
            if choice.moves[-1] == "end":
                return
            choice = self._decide()
