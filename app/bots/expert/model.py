"""What the expert needs from a game."""

import random
from collections.abc import Callable, Sequence
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from app.domain.game import Standing

TIME_FEATURES = 5


def time_features(time_left: float, last_round: bool, seats: int) -> list[float]:
    """The features that end each row. They gate the network's units, and set how sure its chances are.

    `time_left` runs from about 1 at the start of a game to 0.
    """
    return [1, sqrt(time_left), time_left, last_round, (seats - 2) / 2]


class Features(NamedTuple):
    """A position as the network reads it."""

    # One row for each seat. It starts with a rough estimate of the seat's final score, which the network corrects.
    rows: Sequence[Sequence[float]]
    # The final standing, if the game is over.
    final: Standing | None = None
    # For each seat, the features of its scoring cards, one card after another. Each card's features start with 1, a
    # rough estimate of its final points, and its points now. An absent card has only zeros.
    cards: Sequence[Sequence[float]] = ()
    # The network that knows this position's edition, if that is not the model's usual one.
    weights_file: Path | None = None


# Positions, each with its weight.
Outcomes = Sequence[tuple[float, Features]]
# Given a seat and several lists of outcomes, returns the points that each list is worth to the seat.
Judge = Callable[[int, Sequence[Outcomes]], Sequence[float]]


class Candidate(NamedTuple):
    # The points that rules of thumb add to the network's estimate when candidates are ranked.
    prior: float
    moves: tuple[str, ...]
    # The moves bring on the game's end. The best such candidate is compared with the best of the others at length.
    ends_game: bool = False


class Effort(NamedTuple):
    """How much a decision is searched. It is counted in steps, so that the same seed gives the same move."""

    # The most states to imagine, and the most tries of one candidate in one state.
    samples: int
    tries: int
    # After one sample, a candidate is dropped if it trails the best by this many points. Later, less is enough.
    window: float
    # How many of the best candidates are finalists, and in how many more states they are tried. A review skips that.
    finalists: int = 1
    final_samples: int = 0
    # Whether those tries also play the next turns.
    looks_ahead: bool = False
    # The most states in which ending the game is compared with playing on.
    ending_samples: int = 1


class Model(Protocol):
    @property
    def weights_file(self) -> Path: ...

    def imagine(self, view: Any, rng: random.Random) -> Any:
        """Returns a full state that fits the view, with likely secrets."""

    def features(self, state: Any) -> Features: ...

    def candidates(self, view: Any, legal_moves: Sequence[str], rng: random.Random) -> Sequence[Candidate]:
        """Lists the moves worth trying. In each candidate, only the last move may draw or ask another seat."""

    def ends_candidate(self, move: str) -> bool:
        """Whether a candidate stops after this move, even if it draws nothing and the turn goes on."""

    def effort(self, view: Any) -> Effort: ...

    def outcomes(self, state: Any, seat: int, moves: Sequence[str], rng: random.Random) -> Outcomes:
        """Returns where any legal moves lead. The weights are probabilities."""

    def look_ahead(self, state: Any, seat: int, moves: Sequence[str], rng: random.Random, judge: Judge) -> Outcomes:
        """Returns what the turns after these moves add to their `outcomes`. The weights sum to 0."""
