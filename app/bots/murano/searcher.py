"""The bot that tries its best few actions in imagined games, to see what each leaves for itself and its rivals."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from app.bots.bot import Situation
from app.bots.murano.choice import Choice
from app.bots.murano.ending import impatience
from app.bots.murano.futures import Future
from app.bots.murano.guesses import likely_state
from app.bots.murano.options import choices
from app.bots.murano.outlook import work_left
from app.bots.murano.weights import TUNED, Weights
from app.domain.murano.state import Phase
from app.domain.murano.view import View

_CANDIDATES = 6
_MOST_WORLDS = 12
# A choice that seems worse than the best by more points than this is not tried.
_WINDOW = 2.5
# With so few turns of work left on the piles, futures are played out and judged by the score.
_ENDGAME_WORK = 2.5
_ENDGAME_WINDOW = 8.0
_ENDGAME_ROUNDS = 4
# Looking ahead can always find a reason to wait, so it stops once a game has dragged on.
_MOST_IMPATIENCE = 3


@dataclass(frozen=True)
class Searcher:
    # Only a failsafe: the search is bounded by its steps, so that a seed repeats.
    seconds: float
    steps: int = 300
    weights: Weights = TUNED
    clock: Callable[[], float] = time.monotonic

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        deadline, view = self.clock() + self.seconds, situation.view
        ranked = sorted(choices(view, self.weights), reverse=True)
        if view.table.turn.phase not in (Phase.SAIL, Phase.ACT) or impatience(view.table) > _MOST_IMPATIENCE:
            return ranked[0].moves
        return self._search(view, ranked, rng, deadline).moves

    def _search(self, view: View, ranked: list[Choice], rng: random.Random, deadline: float) -> Choice:
        seats, endgame = len(view.table.players), work_left(view.table.piles) <= _ENDGAME_WORK
        scores = dict.fromkeys(_candidates(ranked, endgame), 0.0)
        steps = 0
        for world in range(1, _MOST_WORLDS + 1):
            if len(scores) == 1 or steps >= self.steps:
                break
            # Every candidate meets the same secrets and the same luck.
            state, seed = likely_state(view, self.weights, rng), rng.getrandbits(32)
            tried = {}
            for choice, score in scores.items():
                if self.clock() > deadline:
                    return max(scores, key=scores.__getitem__)
                future = Future(state, self.weights, seed)
                if endgame:
                    tried[choice] = score + future.margin_after(choice, _ENDGAME_ROUNDS * seats) + 0.3 * choice.gain
                else:
                    tried[choice] = score + future.gains_after(choice, 4 if seats == 2 else seats)
                steps += future.steps
            # The more worlds agree, the smaller the gap at which a candidate is given up.
            least = max(tried.values()) - (_ENDGAME_WINDOW if endgame else _WINDOW) * world**0.5
            scores = {choice: score for choice, score in tried.items() if score >= least}
        return max(scores, key=scores.__getitem__)


def _candidates(ranked: list[Choice], endgame: bool) -> list[Choice]:
    if not endgame:
        return [choice for choice in ranked[:_CANDIDATES] if choice.gain >= ranked[0].gain - _WINDOW]
    # What is done now matters more than from which quay; and the purchase that ends the game must get its hearing.
    by_action: dict[str, Choice] = {}
    for choice in ranked:
        by_action.setdefault(choice.moves[-1].partition("-")[0], choice)
    return list(by_action.values())
