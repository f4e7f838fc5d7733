"""A change in whose turn it is, or in whether a game runs. Notifications, ratings and statistics react to it."""

from datetime import datetime
from typing import NamedTuple

from app.domain.game_session import GameSession
from app.domain.log_entries import LogEntry, Repair, RepairKind
from app.domain.room import Room
from app.domain.seat_control import SeatControl


class Transition(NamedTuple):
    room: Room
    before: GameSession | None
    after: GameSession
    change: LogEntry
    # Seat control after the change.
    control: SeatControl
    at: datetime

    @property
    def began(self) -> list[int]:
        """The human seats whose turn begins with this change."""
        return [seat for seat in self.control.awaited if self.after.clock.seats[seat].turn == self.after.seq]

    @property
    def started(self) -> bool:
        return self.before is None

    @property
    def ended(self) -> bool:
        """Finished or abandoned, perhaps by a rewind to an end."""
        return self.after.is_over and (self.rewound or not (self.before and self.before.is_over))

    @property
    def rewound(self) -> bool:
        """Whether an admin rewound the game, which voids any earlier result."""
        return isinstance(self.change, Repair) and self.change.mend is RepairKind.REWIND
