"""The interface of a bot: it receives one seat's view and returns moves."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from app.domain.match import Match


class Situation(NamedTuple):
    """Everything that a bot receives. It holds no secret of another seat."""

    game: str
    seat: int
    view: Any
    legal_moves: tuple[str, ...]


class Bot(Protocol):
    def choose(self, situation: Situation, rng: random.Random) -> str | Sequence[str]:
        """Returns one move, or several to be played in order. A move that draws must be the last."""


def situation_of(match: Match, seat: int) -> Situation:
    return Situation(match.game.id, seat, match.view(seat), tuple(match.legal_moves(seat)))
