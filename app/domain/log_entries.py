"""The kinds of row in a game's log. Rows are only ever added."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from app.domain.clock import Clock
from app.domain.game import Event


class PlayedMove(NamedTuple):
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
    played: tuple[PlayedMove, ...]
    # By the seat's standing orders, so no sign that its player is there.
    ordered: bool = False


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the latest `Moves` that still stands."""

    seat: int


@dataclass(frozen=True, slots=True)
class Relink:
    """The host reissued this seat's private link."""

    seat: int


class Motion(StrEnum):
    PAUSE = "pause"
    ABANDON = "abandon"


class RepairKind(StrEnum):
    REWIND = "rewind"
    RESEAT = "reseat"
    PAUSE = "pause"
    RESUME = "resume"
    EXTEND = "extend"
    ABANDON = "abandon"


# The rest hold no secret, so each is also the event that every reader is shown.


@dataclass(frozen=True, slots=True)
class TimedOut(Event):
    """A bot plays this turn of the seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Replaced(Event):
    """A bot holds the seat until its player returns: they were silent for long, or they are banned."""

    seat: int


@dataclass(frozen=True, slots=True)
class Returned(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class TookHoliday(Event):
    seat: int
    days: int


@dataclass(frozen=True, slots=True)
class Voted(Event):
    seat: int
    motion: Motion
    # It was the last vote needed.
    carried: bool


@dataclass(frozen=True, slots=True)
class Declined(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Resumed(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Closed(Event):
    """Nobody came back to the game."""

    seat: None = None


@dataclass(frozen=True, slots=True)
class Repair(Event):
    """An admin's. The audit log says whose."""

    mend: RepairKind
    reason: str
    # For `RESEAT`.
    seat: int | None = None
    # For `REWIND` the `seq` to go back to, and for `EXTEND` the seconds.
    number: int | None = None
    # A rewind over rows that cannot be replayed. They stay stored, and are read as `Skipped` from then on.
    salvage: bool = False


@dataclass(frozen=True, slots=True)
class Skipped:
    seat: None = None


TableEvent = TimedOut | Replaced | Returned | TookHoliday | Voted | Declined | Resumed | Closed
LogEntry = Start | Moves | Undo | Relink | TableEvent | Repair | Skipped


class LogRow(NamedTuple):
    change: LogEntry
    # The clocks from here on, if they changed.
    clock: Clock | None = None
