"""The `hard` bot, which compares its best few candidates by rollouts from guessed states."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from app.bots.bot import Situation
from app.bots.murano.candidates import list_candidates
from app.bots.murano.determinization import determinize
from app.bots.murano.evaluation import ScoredMoves
from app.bots.murano.game_end import ends_the_game, urge_to_end
from app.bots.murano.rollouts import Rollout
from app.bots.murano.weights import TUNED, Weights
from app.domain.murano.state import Phase
from app.domain.murano.view import View

_MAX_CANDIDATES = 5
_MAX_SAMPLES = 24
# A candidate is dropped if it trails the best by more than this many points.
_WINDOW = 1.5
# Final scores vary between samples much more than the gains of a few turns, so their window is wider.
_ENDING_WINDOW = 15.0
# A search can always find a reason to wait, so the bot stops searching once a game has run long.
_MAX_URGE_TO_SEARCH = 3


@dataclass(frozen=True)
class Searcher:
    # The time limit is only a failsafe. `steps` bounds the search, so that the same seed gives the same move.
    seconds: float
    steps: int = 350
    weights: Weights = TUNED
    clock: Callable[[], float] = time.monotonic

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        deadline, view, table = self.clock() + self.seconds, situation.view, situation.view.table
        ranked = sorted(list_candidates(view, self.weights), reverse=True)
        if table.turn.phase not in (Phase.SAIL, Phase.ACT) or urge_to_end(table) > _MAX_URGE_TO_SEARCH:
            return ranked[0].moves
        # The best candidate that ends the game and the best that does not. A later entry overwrites an earlier one.
        by_ending = {ends_the_game(table, candidate.moves[-1]): candidate for candidate in reversed(ranked)}
        if len(by_ending) == 2:
            now_or_later = sorted(by_ending.values(), reverse=True)
            return self._search(view, now_or_later, Rollout.final_margin, _ENDING_WINDOW, rng, deadline).moves
        close = [candidate for candidate in ranked[:_MAX_CANDIDATES] if candidate.gain >= ranked[0].gain - _WINDOW]
        return self._search(view, close, Rollout.gains, _WINDOW, rng, deadline).moves

    def _search(
        self,
        view: View,
        candidates: list[ScoredMoves],
        score_rollout: Callable[[Rollout, ScoredMoves], float],
        window: float,
        rng: random.Random,
        deadline: float,
    ) -> ScoredMoves:
        scores, steps = dict.fromkeys(candidates, 0.0), 0
        for sample in range(1, _MAX_SAMPLES + 1):
            if len(scores) == 1 or steps >= self.steps:
                break
            # Every candidate is tried with the same hidden cards and the same random draws.
            state, seed = determinize(view, self.weights, rng), rng.getrandbits(32)
            tried = {}
            for candidate, score in scores.items():
                if self.clock() > deadline:
                    return max(scores, key=scores.__getitem__)
                rollout = Rollout(state, self.weights, seed)
                tried[candidate] = score + score_rollout(rollout, candidate)
                steps += rollout.steps
            # With more samples, a smaller average gap is enough to drop a candidate.
            least = max(tried.values()) - window * sample**0.5
            scores = {candidate: score for candidate, score in tried.items() if score >= least}
        return max(scores, key=scores.__getitem__)
