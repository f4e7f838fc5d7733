"""The bot that plays at random in any game. It is the baseline that every other bot should beat."""

import random

from app.bots.bot import Situation


class RandomBot:
    """Picks a verb first and then a move, so that a verb with many legal moves is not picked more often."""

    def choose(self, situation: Situation, rng: random.Random) -> str:
        by_kind: dict[str, list[str]] = {}
        for move in situation.legal_moves:
            by_kind.setdefault(move.partition(" ")[0], []).append(move)
        return rng.choice(rng.choice(list(by_kind.values())))
