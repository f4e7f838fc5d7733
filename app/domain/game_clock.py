"""The clock for a whole game: each seat's own time, which grows by an increment after each turn. In site time."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class TimeControl:
    seconds: int
    increment: int = 0


class SeatTime(NamedTuple):
    # The seconds that were left at `since`.
    left: float
    # None while the time stands still.
    since: float | None = None

    def left_at(self, now: float) -> float:
        return self.left if self.since is None else max(0, round(self.left - max(0, now - self.since), 3))

    @property
    def runs_out_at(self) -> float | None:
        return None if self.since is None else self.since + self.left


class GameClock(NamedTuple):
    increment: int
    seats: tuple[SeatTime, ...]

    @staticmethod
    def new(control: TimeControl, seats: int) -> "GameClock":
        return GameClock(control.increment, (SeatTime(control.seconds),) * seats)

    def running_for(self, running: Collection[int], now: float) -> "GameClock":
        """Charges the time that has run, and lets it run for these seats only."""
        seats = (
            own._replace(left=own.left_at(now), since=now if seat in running else None)
            for seat, own in enumerate(self.seats)
        )
        return self._replace(seats=tuple(seats))

    def with_time_used_up(self, seat: int) -> "GameClock":
        return self._replace(seats=(*self.seats[:seat], SeatTime(0), *self.seats[seat + 1 :]))

    def extended(self, seats: Collection[int], seconds: int) -> "GameClock":
        longer = (
            own._replace(left=own.left + seconds) if seat in seats else own for seat, own in enumerate(self.seats)
        )
        return self._replace(seats=tuple(longer))

    def stopped_without_charge(self) -> "GameClock":
        return self._replace(seats=tuple(own._replace(since=None) for own in self.seats))
