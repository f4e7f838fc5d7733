"""Durations and a room's pace in words."""

import math
from typing import Literal

from babel.dates import format_timedelta

from app.domain.clock import DAY, HOUR, MINUTE
from app.web.rendering.templates import Renderer

_UNITS: tuple[tuple[Literal["day", "hour", "minute", "second"], int], ...] = (
    ("day", DAY),
    ("hour", HOUR),
    ("minute", MINUTE),
    ("second", 1),
)


def describe_pace(renderer: Renderer, turn_seconds: int | None) -> str:
    return (
        renderer.gettext("{time} a turn", time=format_duration(renderer, turn_seconds))
        if turn_seconds
        else renderer.gettext("No deadline")
    )


def format_duration(renderer: Renderer, seconds: int) -> str:
    """In the largest unit that says it exactly."""
    unit = next(each for each, size in _UNITS if seconds % size == 0)
    return format_timedelta(seconds, granularity=unit, threshold=math.inf, locale=renderer.language)
