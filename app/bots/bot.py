"""What a bot is: a seat's view in, a move out."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from app.domain.match import Match


class Situation(NamedTuple):
    """All that a bot is told. It holds no secret of another seat."""

    game: str
    seat: int
    view: Any
    legal_moves: tuple[str, ...]


class Bot(Protocol):
    def choose(self, situation: Situation, rng: random.Random) -> str | Sequence[str]:
        """One move, or the next few of a plan. They are played in order; one that draws must be the last."""


def situation_of(match: Match, seat: int) -> Situation:
    return Situation(match.game.id, seat, match.view(seat), tuple(match.legal_moves(seat)))
