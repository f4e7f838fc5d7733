"""Whether a room is played live, slowly or without deadlines."""

from enum import StrEnum

from app.domain.clock import HOUR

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
