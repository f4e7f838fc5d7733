"""The bot that tries its best few actions in imagined games, to see what each leaves for itself and its rivals."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from app.bots.bot import Situation
from app.bots.murano.choice import Choice
from app.bots.murano.ending import ends_the_game, impatience
from app.bots.murano.futures import Future
from app.bots.murano.guesses import likely_state
from app.bots.murano.options import choices
from app.bots.murano.weights import TUNED, Weights
from app.domain.murano.state import Phase
from app.domain.murano.view import View

_CANDIDATES = 5
_MOST_WORLDS = 24
# A choice that seems worse than the best by more points than this is given up.
_WINDOW = 1.5
# Final scores vary far more from world to world than the gains of a few turns do.
_ENDING_WINDOW = 15.0
# Looking ahead can always find a reason to wait, so it stops once a game has dragged on.
_MOST_IMPATIENCE = 3


@dataclass(frozen=True)
class Searcher:
    # Only a failsafe: the search is bounded by its steps, so that a seed repeats.
    seconds: float
    steps: int = 350
    weights: Weights = TUNED
    clock: Callable[[], float] = time.monotonic

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        deadline, view, table = self.clock() + self.seconds, situation.view, situation.view.table
        ranked = sorted(choices(view, self.weights), reverse=True)
        if table.turn.phase not in (Phase.SAIL, Phase.ACT) or impatience(table) > _MOST_IMPATIENCE:
            return ranked[0].moves
        # Each key keeps the last that it is given, which is its best.
        by_ending = {ends_the_game(table, choice.moves[-1]): choice for choice in reversed(ranked)}
        if len(by_ending) == 2:
            now_or_later = sorted(by_ending.values(), reverse=True)
            return self._search(view, now_or_later, Future.final_margin, _ENDING_WINDOW, rng, deadline).moves
        close = [choice for choice in ranked[:_CANDIDATES] if choice.gain >= ranked[0].gain - _WINDOW]
        return self._search(view, close, Future.gains, _WINDOW, rng, deadline).moves

    def _search(
        self,
        view: View,
        candidates: list[Choice],
        judge: Callable[[Future, Choice], float],
        window: float,
        rng: random.Random,
        deadline: float,
    ) -> Choice:
        scores, steps = dict.fromkeys(candidates, 0.0), 0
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
                tried[choice] = score + judge(future, choice)
                steps += future.steps
            # The more worlds agree, the smaller the average gap at which a candidate is given up.
            least = max(tried.values()) - window * world**0.5
            scores = {choice: score for choice, score in tried.items() if score >= least}
        return max(scores, key=scores.__getitem__)
