"""A game's state apart from its moves: time-outs, absences, votes, pauses and abandonment."""

from enum import Enum
from typing import NamedTuple

from app.domain.errors import Conflict, Reason, translatable
from app.domain.log_entries import (
    Adjudicated,
    Closed,
    Declined,
    EndedHoliday,
    Extended,
    Motion,
    Repair,
    RepairKind,
    Replaced,
    Resumed,
    Returned,
    Substituted,
    TableEvent,
    TimedOut,
    TookHoliday,
    Voted,
)

TIMEOUTS_TO_LOSE_SEAT = 3


class TableStatusReason(Reason):
    GAME_PAUSED = translatable("The game is paused.")
    GAME_ABANDONED = translatable("This game was abandoned.")
    NOT_PAUSED = translatable("The game is not paused.")
    PAUSED_BY_ADMIN = translatable("An admin paused this game, so only an admin can resume it.")
    OTHER_MOTION = translatable("Another proposal is waiting for an answer.")
    NO_MOTION = translatable("Nothing has been proposed.")


class PausedBy(Enum):
    PLAYERS = "players"
    ADMIN = "admin"


class TableStatus(NamedTuple):
    # One entry per time-out since the seat's player last moved: the seat, and the turn's `Game.occasion`.
    missed: tuple[tuple[int, str], ...] = ()
    # Seats that a bot holds until their players return.
    away: frozenset[int] = frozenset()
    paused: PausedBy | None = None
    abandoned: bool = False
    motion: Motion | None = None
    votes: frozenset[int] = frozenset()
    # The game was scored before its end.
    adjudicated: bool = False

    def timeout_count(self, seat: int) -> int:
        return sum(each == seat for each, _ in self.missed)

    def timed_out_seats(self, occasion: str) -> frozenset[int]:
        """Returns the seats that timed out in the turn with this `Game.occasion`."""
        return frozenset(seat for seat, missed in self.missed if missed == occasion)

    def with_timeouts_cleared(self, seat: int) -> "TableStatus":
        missed = tuple(each for each in self.missed if each[0] != seat)
        return self._replace(missed=missed, away=self.away - {seat})

    def without_motion(self) -> "TableStatus":
        return self._replace(motion=None, votes=frozenset())

    def require_running(self) -> None:
        if self.abandoned or self.paused:
            raise Conflict(TableStatusReason.GAME_ABANDONED if self.abandoned else TableStatusReason.GAME_PAUSED)

    def after(self, event: TableEvent, occasion: str) -> "TableStatus":
        match event:
            case TimedOut(seat):
                updated = self._replace(missed=(*self.missed, (seat, occasion)))
                return (
                    updated._with_seat_away(seat) if updated.timeout_count(seat) >= TIMEOUTS_TO_LOSE_SEAT else updated
                )
            case Replaced(seat):
                return self._with_seat_away(seat)
            case Returned(seat):
                return self.with_timeouts_cleared(seat)
            case Voted():
                return self._voted(event)
            case Declined():
                if self.motion is None:
                    raise Conflict(TableStatusReason.NO_MOTION)
                return self.without_motion()
            case Resumed():
                if self.paused is not PausedBy.PLAYERS:
                    raise Conflict(TableStatusReason.PAUSED_BY_ADMIN if self.paused else TableStatusReason.NOT_PAUSED)
                return self._replace(paused=None)
            case Closed():
                return self._abandoned()
            case Adjudicated():
                return self.without_motion()._replace(paused=None, adjudicated=True)
            case Substituted(seat):
                return self.with_timeouts_cleared(seat).without_motion()
            case TookHoliday() | EndedHoliday() | Extended():
                return self

    def repaired(self, repair: Repair) -> "TableStatus":
        match repair.mend:
            case RepairKind.PAUSE:
                if self.paused is PausedBy.ADMIN:
                    raise Conflict(TableStatusReason.GAME_PAUSED)
                return self.without_motion()._replace(paused=PausedBy.ADMIN)
            case RepairKind.RESUME:
                if self.paused is None:
                    raise Conflict(TableStatusReason.NOT_PAUSED)
                return self._replace(paused=None)
            case RepairKind.ABANDON:
                return self._abandoned()
            case RepairKind.RESEAT if repair.seat is not None:
                return self.with_timeouts_cleared(repair.seat).without_motion()
        return self

    def _voted(self, vote: Voted) -> "TableStatus":
        if vote.motion is Motion.PAUSE:
            self.require_running()
        if self.motion not in (None, vote.motion):
            raise Conflict(TableStatusReason.OTHER_MOTION)
        if not vote.carried:
            return self._replace(motion=vote.motion, votes=self.votes | {vote.seat})
        if vote.motion is Motion.ABANDON:
            return self._abandoned()
        return self.without_motion()._replace(paused=PausedBy.PLAYERS)

    def _with_seat_away(self, seat: int) -> "TableStatus":
        # A vote lapses when the voters change.
        return self.without_motion()._replace(away=self.away | {seat})

    def _abandoned(self) -> "TableStatus":
        return self.without_motion()._replace(abandoned=True, paused=None)
