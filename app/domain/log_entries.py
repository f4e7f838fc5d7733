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
    """One or more moves of one seat, applied atomically."""

    seat: int
    played: tuple[PlayedMove, ...]
    # Played by the seat's standing orders, so it does not show that the player is present.
    ordered: bool = False
    # The move is the resignation of a seat whose game clock ran out.
    out_of_time: bool = False


@dataclass(frozen=True, slots=True)
class Undo:
    """Reverts the latest `Moves` that has not been undone."""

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


# The entries below hold no secrets, so each is also the event shown to every viewer.


@dataclass(frozen=True, slots=True)
class TimedOut(Event):
    """A bot plays this turn of the seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Replaced(Event):
    """A bot holds the seat until its player returns, because they were inactive for long or are banned."""

    seat: int


@dataclass(frozen=True, slots=True)
class Returned(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class TookHoliday(Event):
    seat: int
    days: int


@dataclass(frozen=True, slots=True)
class EndedHoliday(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Voted(Event):
    seat: int
    motion: Motion
    # This was the last vote needed.
    carried: bool


@dataclass(frozen=True, slots=True)
class Declined(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Resumed(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Closed(Event):
    """The game was abandoned automatically, because no player returned to it."""

    seat: None = None


@dataclass(frozen=True, slots=True)
class Adjudicated(Event):
    """A tournament's game was ended where it stood, and scored."""

    seat: None = None


@dataclass(frozen=True, slots=True)
class Extended(Event):
    """A tournament's organiser added time to the running turns."""

    seconds: int
    seat: None = None


@dataclass(frozen=True, slots=True)
class Substituted(Event):
    """A tournament's organiser gave the seat to a substitute."""

    seat: int


@dataclass(frozen=True, slots=True)
class Repair(Event):
    """An admin's intervention in a game. The audit log records which admin."""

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


TournamentEvent = Adjudicated | Extended | Substituted
TableEvent = (
    TimedOut | Replaced | Returned | TookHoliday | EndedHoliday | Voted | Declined | Resumed | Closed | TournamentEvent
)
LogEntry = Start | Moves | Undo | Relink | TableEvent | Repair | Skipped


class LogRow(NamedTuple):
    change: LogEntry
    # The clocks after this entry; None if they did not change.
    clock: Clock | None = None
