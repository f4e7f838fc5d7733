"""What training needs from a game."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from app.bots.expert.model import Features
from app.bots.expert.network import Array, Network
from app.domain.match import Match

# The weights of a game's planner that training tunes, by name.
Style = dict[str, float]


class Learner(NamedTuple):
    """What has been learnt so far."""

    network: Network | None
    style: Style


class Episode(NamedTuple):
    """One game."""

    # Its positions in order, and by seat its final scores and its shares of the win.
    rows: Array
    scores: Array
    wins: Array
    # For each weight of the style, the points that raising it seemed to gain.
    slopes: Array
    # By position and seat: the features of its cards, and the points that it then gave up to try another move.
    cards: Array = np.zeros(0)
    regrets: Array = np.zeros(0)
    # Some of the game's cards. Each row holds a card's final points, and then its features at some earlier time.
    card_examples: Array = np.zeros(0)


class Course(NamedTuple):
    name: str
    weights_file: Path
    # Plays one game, given the seed and the game's number.
    play: Callable[[Learner, int, int], Episode]
    # Returns the style that follows from these games. It starts empty.
    tune: Callable[[Style, list[Episode]], Style] | None
    # By time feature and unit. They are fixed, so that the weights have a closed form and need few games.
    gates: Array
    # The ridge penalty on the weights of standardised features.
    penalty: float
    # The lambda of TD(lambda), for one step from a position to the next.
    trace_decay: float
    # The first generations play by the rules of thumb alone, since a network fitted to so few games would mislead them.
    unguided_generations: int
    # What the shipped weights had.
    generations: int
    games: int
    seed: int


def episode_of(positions: list[Features], match: Match, slopes: Sequence[float] = ()) -> Episode:
    end, unfinished = match.position(), [position for position in positions if position.final is None]
    rows, cards = [each.rows for each in unfinished], [each.cards for each in unfinished]
    wins = [(seat in end.winners) / len(end.winners) for seat in range(len(end.scores))]
    return Episode(*(np.array(each, dtype=np.float32) for each in (rows, end.scores, wins, slopes, cards)))
