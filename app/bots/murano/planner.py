"""The bot that does what gains most for its own plan, one action at a time."""

import random
from dataclasses import dataclass

from app.bots.bot import Situation
from app.bots.murano.options import choices
from app.bots.murano.weights import RULES_OF_THUMB, Weights


@dataclass(frozen=True)
class Planner:
    weights: Weights = RULES_OF_THUMB
    # By how many points it typically misjudges a choice. The least bit breaks ties.
    misjudgement: float = 0.001

    def choose(self, situation: Situation, rng: random.Random) -> tuple[str, ...]:
        found = choices(situation.view, self.weights)
        return max(found, key=lambda choice: choice.gain + rng.gauss(0, self.misjudgement)).moves
