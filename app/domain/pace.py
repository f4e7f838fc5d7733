"""Whether a room is played live, slowly or without deadlines."""

from enum import StrEnum

from app.domain.clock import HOUR, ClockReason, require_valid_time_control, require_valid_turn_seconds
from app.domain.errors import Invalid
from app.domain.game_clock import TimeControl

MIN_SLOW_TURN_SECONDS = HOUR


class Pace(StrEnum):
    LIVE = "live"
    SLOW = "slow"
    # A game without deadlines may be played in one sitting, or over weeks.
    UNTIMED = "untimed"


def pace_of(turn_seconds: int | None, has_game_clock: bool = False) -> Pace:
    if has_game_clock:
        return Pace.LIVE
    if turn_seconds is None:
        return Pace.UNTIMED
    return Pace.SLOW if turn_seconds >= MIN_SLOW_TURN_SECONDS else Pace.LIVE


def require_valid_timing(turn_seconds: int | None, control: TimeControl | None) -> None:
    require_valid_turn_seconds(turn_seconds)
    if control is not None:
        require_valid_time_control(control)
        if pace_of(turn_seconds) is Pace.SLOW:
            raise Invalid(ClockReason.CLOCK_NEEDS_LIVE_PACE)
