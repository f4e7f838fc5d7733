"""Durations and a room's pace in words."""

import math
from typing import Literal

from babel.dates import format_timedelta

from app.domain.clock import DAY, HOUR, MINUTE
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


def format_duration(translator: Translator, seconds: int) -> str:
    """Uses the largest unit that divides the duration exactly."""
    unit = next(each for each, size in _UNITS if seconds % size == 0)
    return format_timedelta(seconds, granularity=unit, threshold=math.inf, locale=translator.language)
