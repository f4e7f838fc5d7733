"""A thing that a bot might do next."""

from typing import NamedTuple


class Choice(NamedTuple):
    # In points, against doing nothing.
    gain: float
    moves: tuple[str, ...]


class Deal(NamedTuple):
    """An action, before the cost of sailing to it is known."""

    move: str
    # In points, leaving out the gold that it brings or, if negative, takes.
    gain: float
    gold: float = 0
