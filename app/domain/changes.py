"""The kinds of row in a game's log. Rows are only ever added."""

from dataclasses import dataclass
from typing import NamedTuple


class Played(NamedTuple):
    seat: int
    move: str
    drew: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Start:
    drew: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Moves:
    """One or more moves of one seat, which stand or fall together."""

    seat: int
    played: tuple[Played, ...]


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the latest `Moves` that still stands."""

    seat: int


@dataclass(frozen=True, slots=True)
class Relink:
    """The host reissued this seat's private link."""

    seat: int


Change = Start | Moves | Undo | Relink
