"""Who controls each seat, a human or the server, and when a deserted game is closed."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from app.domain.clock import DAY
from app.domain.game_session import GameSession
from app.domain.pace import Pace, pace_of
from app.domain.result import result_of
from app.domain.room import Room, Status
from app.domain.table_status import PausedBy, TableStatus
from app.domain.viewer import Viewer

# In a game without deadlines, a player who is inactive for this long may be replaced by a bot.
INACTIVE_SECONDS_TO_REPLACE = 14 * DAY
# Time until a game is closed. Deserted: bots hold all human seats. Idle: paused, or waiting without a deadline.
CLOSE_DESERTED_LIVE_AFTER, CLOSE_DESERTED_SLOW_AFTER, CLOSE_IDLE_AFTER = DAY, 14 * DAY, 90 * DAY


class SeatStatus(StrEnum):
    """Whether a seat's player may act."""

    ACTIVE = "active"
    # A bot plays this one turn. The player may still vote.
    TIMED_OUT = "timed_out"
    # A bot's own seat, or one that a bot holds until its player takes it back.
    HELD_BY_BOT = "held_by_bot"
    RESIGNED = "resigned"


class SeatControl(NamedTuple):
    status: Status
    to_move: tuple[int, ...]
    occasion: str
    resigned: frozenset[int]
    # Seats that the server plays now: bots, and humans who resigned, are away or timed out.
    server_played: frozenset[int]
    # Humans who have neither resigned nor lost their seat to a bot.
    present: frozenset[int]
    # The game is paused, or all its remaining humans are away.
    halted: bool
    # The seats that a human has to play now.
    awaited: tuple[int, ...] = ()
    # Seats that are to move, but whose clocks stand still until another player hands them the device.
    queued: frozenset[int] = frozenset()

    def status_of(self, seat: int) -> SeatStatus:
        if seat in self.present:
            return SeatStatus.TIMED_OUT if seat in self.server_played else SeatStatus.ACTIVE
        return SeatStatus.RESIGNED if seat in self.resigned else SeatStatus.HELD_BY_BOT

    @property
    def server_to_move(self) -> tuple[int, ...]:
        return () if self.halted else tuple(seat for seat in self.to_move if seat in self.server_played)


def seat_control_of(room: Room, session: GameSession | None) -> SeatControl:
    if session is None:
        return SeatControl(room.status, (), "", frozenset(), room.bot_seats, room.human_seats, False)
    match, table_status = session.match, session.table_status
    control = _control(room.human_seats, room.bot_seats, match.to_move, match.occasion, match.resigned, table_status)
    if len(control.to_move) < 2:
        return control
    return control._replace(queued=_queued(room, [s for s in control.to_move if s not in control.server_played]))


# Each move asks several times, and most moves change none of the arguments.
@lru_cache(maxsize=1024)
def _control(
    human_seats: frozenset[int],
    bot_seats: frozenset[int],
    to_move: tuple[int, ...],
    occasion: str,
    resigned: frozenset[int],
    table_status: TableStatus,
) -> SeatControl:
    to_move = () if table_status.abandoned else to_move
    status = Status.PLAYING if to_move else Status.ABANDONED if table_status.abandoned else Status.FINISHED
    humans = human_seats - resigned
    present = humans - table_status.away
    server_played = bot_seats | resigned | table_status.away
    if table_status.missed:
        server_played |= table_status.timed_out_seats(occasion)
    # Halt when all humans are away: bots would finish the game in a minute, leaving nothing to return to.
    halted = bool(to_move) and (table_status.paused is not None or (bool(humans) and not present))
    awaited = () if halted else tuple([seat for seat in to_move if seat not in server_played])
    return SeatControl(status, to_move, occasion, resigned, server_played, present, halted, awaited)


def _queued(room: Room, seats: list[int]) -> frozenset[int]:
    """Players who share a device seal their bids one after the other. Only in a live game does the wait matter."""
    if not room.companion_seats or room.pace is not Pace.LIVE:
        return frozenset()
    return frozenset(seat for place, seat in enumerate(seats) if seat in room.sharing(seats[:place]))


def voter_of(viewer: Viewer, control: SeatControl) -> int | None:
    """The seat in whose name a device votes. Those who share one vote together, so it needs no lifted curtain."""
    return next((seat for seat in (viewer.seat, *viewer.seats) if seat in control.present), viewer.seat)


def with_updated_clocks(session: GameSession, control: SeatControl, now: float, mover: int | None) -> GameSession:
    waiting = [seat for seat in control.to_move if seat not in control.server_played | control.queued]
    # Only a final move earns the increment, or undoing it would earn time without limit.
    if mover is not None and (mover in control.resigned or session.can_undo(mover)):
        mover = None
    clock = session.clock.synced_with(waiting, control.occasion, control.halted, session.seq, now, mover)
    return session._replace(clock=clock)


def first_out_of_time(session: GameSession, control: SeatControl, now: float) -> int | None:
    """The seat whose game clock ran out first, if any has. If several did at once, the one that is furthest behind."""
    ends = {
        seat: end for seat in control.awaited if (end := session.clock.runs_out_at(seat)) is not None and end <= now
    }
    if not ends:
        return None
    ranking = result_of(session.match.game.standing(session.match.state)).ranking
    return min((seat for seat in reversed(ranking) if seat in ends), key=ends.__getitem__)


def closes_at(session: GameSession, control: SeatControl) -> float | None:
    clock, paused = session.clock, session.table_status.paused
    if paused is PausedBy.ADMIN:
        return None
    if clock.stopped_at is not None:
        is_live = pace_of(clock.turn_seconds, clock.game is not None) is Pace.LIVE
        return clock.stopped_at + (
            CLOSE_IDLE_AFTER if paused else CLOSE_DESERTED_LIVE_AFTER if is_live else CLOSE_DESERTED_SLOW_AFTER
        )
    if clock.turn_seconds is None and control.awaited:
        return max(clock.seats[seat].since for seat in control.awaited) + CLOSE_IDLE_AFTER
    return None


def inactive_seats(session: GameSession, control: SeatControl, now: float) -> list[int]:
    """Returns the seats that the other players may hand to a bot."""
    clock = session.clock
    if clock.turn_seconds is not None:
        return []
    running = (seat for seat in control.awaited if seat not in control.queued)
    return [seat for seat in running if now - clock.seats[seat].since >= INACTIVE_SECONDS_TO_REPLACE]


def next_due(session: GameSession, control: SeatControl, reminded_until: float = 0) -> float | None:
    """When the next reminder, time-out or closing is due."""
    clock, moments = session.clock, [closes_at(session, control)]
    for seat in control.awaited:
        reminder = clock.reminder(seat)
        moments.append(reminder if reminder is not None and reminder > reminded_until else clock.deadline(seat))
        moments.append(clock.runs_out_at(seat))
    return min((moment for moment in moments if moment is not None), default=None)
