"""Who plays each seat just now, a person or the server, and what comes of a game that its people leave."""

from typing import NamedTuple

from app.domain.clock import DAY, HOUR
from app.domain.game_session import GameSession
from app.domain.room import Room, Status
from app.domain.table_status import PausedBy

# Without a deadline, a player who has been silent for so long may be replaced.
INACTIVE_SECONDS_TO_REPLACE = 14 * DAY
# Until a game is closed: once bots hold all its people's seats; and while it is paused, or waits without a deadline.
CLOSE_DESERTED_LIVE_AFTER, CLOSE_DESERTED_SLOW_AFTER, CLOSE_IDLE_AFTER = DAY, 14 * DAY, 90 * DAY


class SeatControl(NamedTuple):
    status: Status
    to_move: tuple[int, ...]
    occasion: str
    resigned: frozenset[int]
    # Seats whose turn the server would play now: bots', and those of people who resigned, are away or ran out of time.
    stood_in: frozenset[int]
    # People who have neither resigned nor lost their seat.
    present: frozenset[int]
    # Paused, or waiting for one of its absent people.
    halted: bool

    @property
    def awaited(self) -> tuple[int, ...]:
        return () if self.halted else tuple(seat for seat in self.to_move if seat not in self.stood_in)

    @property
    def for_server(self) -> tuple[int, ...]:
        return () if self.halted else tuple(seat for seat in self.to_move if seat in self.stood_in)


def seat_control_of(room: Room, ledger: GameSession) -> SeatControl:
    match, conduct = ledger.match, ledger.conduct
    to_move, occasion = () if conduct.abandoned else match.to_move, match.occasion
    status = Status.PLAYING if to_move else Status.ABANDONED if conduct.abandoned else Status.FINISHED
    people = room.people_seats - match.resigned
    present = people - conduct.away
    stood_in = room.bot_seats | match.resigned | conduct.away
    if conduct.missed:
        stood_in |= conduct.covered(occasion)
    # Bots would finish a game in a minute, and leave its people nothing to return to.
    halted = bool(to_move) and (conduct.paused is not None or (bool(people) and not present))
    return SeatControl(status, to_move, occasion, match.resigned, stood_in, present, halted)


def with_updated_clocks(ledger: GameSession, attendance: SeatControl, now: float) -> GameSession:
    waiting = [seat for seat in attendance.to_move if seat not in attendance.stood_in]
    clock = ledger.clock.following(waiting, attendance.occasion, attendance.halted, ledger.seq, now)
    return ledger._replace(clock=clock)


def closes_at(ledger: GameSession, attendance: SeatControl) -> float | None:
    clock, paused = ledger.clock, ledger.conduct.paused
    if paused is PausedBy.ADMIN:
        return None
    if clock.stopped_at is not None:
        is_live = clock.turn_seconds is not None and clock.turn_seconds < HOUR
        return clock.stopped_at + (
            CLOSE_IDLE_AFTER if paused else CLOSE_DESERTED_LIVE_AFTER if is_live else CLOSE_DESERTED_SLOW_AFTER
        )
    if clock.turn_seconds is None and attendance.awaited:
        return max(clock.seats[seat].since for seat in attendance.awaited) + CLOSE_IDLE_AFTER
    return None


def inactive_seats(ledger: GameSession, attendance: SeatControl, now: float) -> list[int]:
    """Those that the other players may hand to a bot."""
    clock = ledger.clock
    if clock.turn_seconds is not None:
        return []
    return [seat for seat in attendance.awaited if now - clock.seats[seat].since >= INACTIVE_SECONDS_TO_REPLACE]


def next_due(ledger: GameSession, attendance: SeatControl, reminded_until: float = 0) -> float | None:
    """When the next reminder, time-out or closing is due."""
    clock, moments = ledger.clock, [closes_at(ledger, attendance)]
    for seat in attendance.awaited:
        reminder = clock.reminder(seat)
        moments.append(reminder if reminder is not None and reminder > reminded_until else clock.deadline(seat))
    return min((moment for moment in moments if moment is not None), default=None)
