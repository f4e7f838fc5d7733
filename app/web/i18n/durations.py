"""Durations and a room's pace in words."""

import math
from typing import Literal

from babel.dates import format_timedelta

from app.domain.clock import DAY, HOUR, MINUTE
from app.domain.game_clock import TimeControl
from app.domain.room import Room
from app.web.i18n.translator import Translator

_UNITS: tuple[tuple[Literal["day", "hour", "minute", "second"], int], ...] = (
    ("day", DAY),
    ("hour", HOUR),
    ("minute", MINUTE),
    ("second", 1),
)


def describe_pace(translator: Translator, turn_seconds: int | None) -> str:
    return (
        translator.gettext("{time} a turn", time=format_duration(translator, turn_seconds))
        if turn_seconds
        else translator.gettext("No deadline")
    )


def describe_time_control(translator: Translator, control: TimeControl | None) -> str:
    if control is None:
        return translator.gettext("No game clock")
    time = format_duration(translator, control.seconds)
    if not control.increment:
        return translator.gettext("{time} each", time=time)
    increment = format_duration(translator, control.increment)
    return translator.gettext("{time} each, plus {increment} a turn", time=time, increment=increment)


def describe_clocks(translator: Translator, room: Room) -> str:
    """The room's game clock and turn deadline, as far as it has them."""
    facts = [describe_time_control(translator, room.time_control)] if room.time_control else []
    if room.turn_seconds or not facts:
        facts.append(describe_pace(translator, room.turn_seconds))
    return " · ".join(facts)


def format_duration(translator: Translator, seconds: int) -> str:
    """Uses the largest unit that divides the duration exactly."""
    unit = next(each for each, size in _UNITS if seconds % size == 0)
    return format_timedelta(seconds, granularity=unit, threshold=math.inf, locale=translator.language)
