"""The seats' turn clocks. Times are site time: seconds since the epoch, minus all server downtime."""

import math
from collections.abc import Collection
from typing import NamedTuple

from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.game_clock import GameClock, TimeControl

MINUTE, HOUR, DAY = 60, 3600, 86_400
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 10, 14 * DAY
MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS, MAX_INCREMENT_SECONDS = MINUTE, 6 * HOUR, 10 * MINUTE
# With one-day turns, a full bank lasts from Friday evening to Monday evening.
MAX_BANK_SECONDS = 2 * DAY
HOLIDAY_DAYS = 7
# Asking for the same holiday again this soon is a repeated request, not a wish for more days.
HOLIDAY_REPEAT_SECONDS = 10 * MINUTE


class ClockReason(Reason):
    BAD_TURN_SECONDS = translatable("A turn can last from 10 seconds to 14 days, or have no deadline.")
    BAD_TIME_CONTROL = translatable(
        "A game clock gives each player from 1 minute to 6 hours, and adds up to 10 minutes after each turn."
    )
    CLOCK_NEEDS_LIVE_PACE = translatable(
        "A game clock is for one sitting. Choose less than an hour for each turn, or no deadline."
    )
    NO_HOLIDAYS = translatable("Holidays are for games with a day or more for each turn.")
    HOLIDAYS_USED = translatable("You have no holiday days left in this game.")
    BAD_HOLIDAY = translatable("Take from 1 to {left} holiday days.")


def require_valid_turn_seconds(turn_seconds: int | None) -> None:
    if turn_seconds is not None and not MIN_TURN_SECONDS <= turn_seconds <= MAX_TURN_SECONDS:
        raise Invalid(ClockReason.BAD_TURN_SECONDS)


def require_valid_time_control(control: TimeControl) -> None:
    if not (
        MIN_CLOCK_SECONDS <= control.seconds <= MAX_CLOCK_SECONDS and 0 <= control.increment <= MAX_INCREMENT_SECONDS
    ):
        raise Invalid(ClockReason.BAD_TIME_CONTROL)


def has_bank(turn_seconds: int | None) -> bool:
    return turn_seconds is not None and turn_seconds >= DAY


class SeatClock(NamedTuple):
    # The `seq` at which the game began to wait for this seat's player; None while it is not waiting.
    turn: int | None = None
    occasion: str = ""
    # When the turn's time began to run. Pauses, holidays and extensions put it later.
    since: float = 0
    bank: float = 0
    holidays: int = 0
    # When the seat's holiday ends. Pauses put it later.
    back_at: float = 0


class Clock(NamedTuple):
    turn_seconds: int | None
    seats: tuple[SeatClock, ...]
    stopped_at: float | None = None
    game: GameClock | None = None

    @staticmethod
    def new(turn_seconds: int | None, seats: int, control: TimeControl | None = None) -> "Clock":
        each = SeatClock(bank=MAX_BANK_SECONDS, holidays=HOLIDAY_DAYS) if has_bank(turn_seconds) else SeatClock()
        return Clock(turn_seconds, (each,) * seats, None, GameClock.new(control, seats) if control else None)

    def deadline(self, seat: int) -> float | None:
        seat_clock = self.seats[seat]
        if self.turn_seconds is None or seat_clock.turn is None or self.stopped_at is not None:
            return None
        return seat_clock.since + self.turn_seconds + seat_clock.bank

    def runs_out_at(self, seat: int) -> float | None:
        """When the seat's game clock runs out, while it is running."""
        return None if self.game is None else self.game.seats[seat].runs_out_at

    def must_move_by(self, seat: int) -> float | None:
        """The turn's deadline or the end of the game clock, whichever is first."""
        deadline, runs_out = self.deadline(seat), self.runs_out_at(seat)
        return runs_out if deadline is None else deadline if runs_out is None else min(deadline, runs_out)

    def reminder(self, seat: int) -> float | None:
        deadline = self.deadline(seat)
        return None if deadline is None or self.turn_seconds is None else deadline - min(self.turn_seconds / 4, DAY)

    def synced_with(
        self, waiting: Collection[int], occasion: str, halted: bool, seq: int, now: float, mover: int | None = None
    ) -> "Clock":
        """Starts and stops the clocks, so that they fit the game as it now stands. `mover` may earn the increment."""
        game = self.game and self.game.running_for(() if halted else waiting, now)
        clock = self if halted else self._running(seq, now)
        # While the game is halted, no time passes for it.
        now = now if clock.stopped_at is None else clock.stopped_at
        seats = []
        for seat, seat_clock in enumerate(clock.seats):
            if seat_clock.turn is not None and (seat not in waiting or seat_clock.occasion != occasion):
                seat_clock = clock._stopped(seat_clock, now)
                if game is not None and seat == mover:
                    game = game.extended([seat], game.increment)
            if seat_clock.turn is None and seat in waiting:
                seat_clock = seat_clock._replace(turn=seq, occasion=occasion, since=max(now, seat_clock.back_at))
            seats.append(seat_clock)
        return Clock(self.turn_seconds, tuple(seats), now if halted else None, game)

    def holiday_left(self, seat: int, now: float) -> float:
        """The seconds until the seat's holiday ends, or 0. None of them pass while the game is halted."""
        return max(0, self.seats[seat].back_at - (now if self.stopped_at is None else self.stopped_at))

    def has_just_begun_holiday(self, seat: int, days: int, now: float) -> bool:
        left = self.holiday_left(seat, now)
        return left > 0 and abs(left - days * DAY) < HOLIDAY_REPEAT_SECONDS

    def with_holiday(self, seat: int, days: int, now: float) -> "Clock":
        seat_clock = self.seats[seat]
        if not has_bank(self.turn_seconds):
            raise Conflict(ClockReason.NO_HOLIDAYS)
        if not seat_clock.holidays:
            raise Conflict(ClockReason.HOLIDAYS_USED)
        if not 1 <= days <= seat_clock.holidays:
            raise Invalid(ClockReason.BAD_HOLIDAY, left=seat_clock.holidays)
        back_at, since = max(now, seat_clock.back_at) + days * DAY, seat_clock.since + days * DAY
        return self.with_seat(
            seat, seat_clock._replace(holidays=seat_clock.holidays - days, back_at=back_at, since=since)
        )

    def with_holiday_ended(self, seat: int, now: float) -> "Clock":
        """Lets the seat's clock run again, and refunds the days that have not begun."""
        seat_clock, left = self.seats[seat], self.holiday_left(seat, now)
        # The current day is spent even in its first instant, so holidays cannot be begun and ended without limit.
        holidays = seat_clock.holidays + math.ceil(left / DAY) - 1 if left else seat_clock.holidays
        return self.with_seat(
            seat,
            seat_clock._replace(holidays=holidays, back_at=seat_clock.back_at - left, since=seat_clock.since - left),
        )

    def with_turn_restored(self, seat: int, earlier: "Clock") -> "Clock":
        """Gives the seat its earlier turn back, less any holiday that it has cut short since."""
        current, restored = self.seats[seat], earlier.seats[seat]
        since = restored.since - max(0, restored.back_at - current.back_at)
        return self.with_seat(seat, restored._replace(since=since, holidays=current.holidays, back_at=current.back_at))

    def extended(self, seconds: int) -> "Clock":
        seats = (
            seat_clock if seat_clock.turn is None else seat_clock._replace(since=seat_clock.since + seconds)
            for seat_clock in self.seats
        )
        waiting = [seat for seat, seat_clock in enumerate(self.seats) if seat_clock.turn is not None]
        return self._replace(seats=tuple(seats), game=self.game and self.game.extended(waiting, seconds))

    def with_turns_cleared(self, seats: Collection[int]) -> "Clock":
        """Clears these seats' current turns without charging their time banks."""
        kept = (
            seat_clock._replace(turn=None) if seat in seats else seat_clock
            for seat, seat_clock in enumerate(self.seats)
        )
        return self._replace(seats=tuple(kept))

    def with_seat(self, seat: int, seat_clock: SeatClock) -> "Clock":
        return self._replace(seats=(*self.seats[:seat], seat_clock, *self.seats[seat + 1 :]))

    def _running(self, seq: int, now: float) -> "Clock":
        if self.stopped_at is None:
            return self
        lost = now - self.stopped_at
        seats = []
        for seat_clock in self.seats:
            if seat_clock.back_at > self.stopped_at:
                seat_clock = seat_clock._replace(back_at=seat_clock.back_at + lost)
            if seat_clock.turn is not None:
                # A turn that continues after a pause gets a new number, so that its player is notified again.
                seat_clock = seat_clock._replace(turn=seq, since=seat_clock.since + lost)
            seats.append(seat_clock)
        return self._replace(seats=tuple(seats), stopped_at=None)

    def _stopped(self, seat_clock: SeatClock, now: float) -> SeatClock:
        bank = 0.0
        if self.turn_seconds is not None and has_bank(self.turn_seconds):
            # A holiday stops the clock where it stands, so the time used before it still counts.
            used = max(0, max(now, seat_clock.back_at) - seat_clock.since)
            # Time left over fills the bank, and time overrun drains it.
            bank = min(MAX_BANK_SECONDS, max(0, seat_clock.bank + self.turn_seconds - used))
        return SeatClock(bank=bank, holidays=seat_clock.holidays, back_at=seat_clock.back_at)
