"""The opponent that any plan should beat, in any game."""

import random

from app.bots.bot import Situation


class RandomBot:
    """Picks a kind of move first, so that a kind with many spellings does not crowd out the rest."""

    def choose(self, situation: Situation, rng: random.Random) -> str:
        by_kind: dict[str, list[str]] = {}
        for move in situation.legal_moves:
            by_kind.setdefault(move.partition(" ")[0], []).append(move)
        return rng.choice(rng.choice(list(by_kind.values())))
