"""The `easy` and `normal` bots, which play the candidate with the highest gain and do not search."""

import random
from dataclasses import dataclass

from app.bots.bot import Situation
from app.bots.murano.candidates import list_candidates
from app.bots.murano.weights import DEFAULT_WEIGHTS, Weights


@dataclass(frozen=True)
class Planner:
    weights: Weights = DEFAULT_WEIGHTS
    # The standard deviation, in points, of the noise added to each gain. The tiny default only breaks ties.
    misjudgement: float = 0.001

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        found = list_candidates(situation.view, self.weights)
        return max(found, key=lambda candidate: candidate.gain + rng.gauss(0, self.misjudgement)).moves
