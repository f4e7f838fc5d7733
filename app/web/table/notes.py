"""In words: what the log holds beside a game's own events."""

import math
from typing import Literal

from babel.dates import format_timedelta

from app.domain.clock import DAY, HOUR, MINUTE
from app.domain.errors import translatable
from app.domain.game import Event
from app.domain.game_session import LinkReissued
from app.domain.log_entries import (
    Closed,
    Declined,
    Motion,
    Repair,
    RepairKind,
    Replaced,
    Resumed,
    Returned,
    TimedOut,
    TookHoliday,
    Voted,
)
from app.domain.match import Resigned
from app.web.presenter import Line
from app.web.voice import Voice, isolated

_PLAIN: dict[type[Event], str] = {
    Resigned: translatable("Resigned."),
    TimedOut: translatable("Time ran out, so a bot played this turn."),
    Replaced: translatable("A bot holds this seat until its player returns."),
    Returned: translatable("Took the seat back from the bot."),
    Declined: translatable("Turned the proposal down."),
    Resumed: translatable("Ended the pause."),
    Closed: translatable("Nobody came back, so the game was closed."),
}
# By motion, and whether the vote carried it.
_VOTES = {
    (Motion.PAUSE, False): translatable("Is for a pause."),
    (Motion.PAUSE, True): translatable("Agreed to a pause. The game is paused."),
    (Motion.ABANDON, False): translatable("Is for abandoning the game."),
    (Motion.ABANDON, True): translatable("Agreed to abandon the game. It ends without a result."),
}
_UNITS: tuple[tuple[Literal["day", "hour", "minute", "second"], int], ...] = (
    ("day", DAY),
    ("hour", HOUR),
    ("minute", MINUTE),
    ("second", 1),
)
_MENDS = {
    RepairKind.REWIND: translatable("An admin rewound the game: {reason}"),
    RepairKind.RESEAT: translatable("An admin gave seat {seat} to another player: {reason}"),
    RepairKind.PAUSE: translatable("An admin paused the game: {reason}"),
    RepairKind.RESUME: translatable("An admin ended the pause: {reason}"),
    RepairKind.EXTEND: translatable("An admin added {time} to the deadline: {reason}"),
    RepairKind.ABANDON: translatable("An admin ended the game without a result: {reason}"),
}


def note_line(voice: Voice, event: Event) -> Line | None:
    """None for an event that is a game's own."""
    match event:
        case LinkReissued():
            return Line(voice.gettext("The host made a new private link for this seat."), icon="link")
        case TookHoliday(days=days):
            return Line(voice.ngettext("Took {n} day’s holiday.", "Took {n} days’ holiday.", days))
        case Voted(motion=motion, carried=carried):
            return Line(voice.gettext(_VOTES[motion, carried]))
        case Repair(mend, reason, seat, number):
            time = duration(voice, number or 0) if mend is RepairKind.EXTEND else ""
            return Line(voice.gettext(_MENDS[mend], reason=isolated(reason), seat=(seat or 0) + 1, time=time))
    return Line(voice.gettext(_PLAIN[type(event)])) if type(event) in _PLAIN else None


def pace(voice: Voice, turn_seconds: int | None) -> str:
    return (
        voice.gettext("{time} a turn", time=duration(voice, turn_seconds))
        if turn_seconds
        else voice.gettext("No deadline")
    )


def duration(voice: Voice, seconds: int) -> str:
    """In the largest unit that says it exactly."""
    unit = next(each for each, size in _UNITS if seconds % size == 0)
    return format_timedelta(seconds, granularity=unit, threshold=math.inf, locale=voice.language)
