"""Distances between zones, in steps."""

from collections.abc import Container
from functools import cache

from app.domain.serenissima.edition import Edition


def steps_from(edition: Edition, start: str, most: int, blocked: Container[str] = ()) -> dict[str, int]:
    """Returns the distance to each zone within `most` steps. A blocked zone can be entered but not passed."""
    steps, front = {start: 0}, [start]
    for zone in front:
        if steps[zone] < most and (zone == start or zone not in blocked):
            for other in edition.zones[zone].borders:
                if other not in steps:
                    steps[other] = steps[zone] + 1
                    front.append(other)
    return steps


@cache
def distances(edition: Edition) -> dict[str, dict[str, int]]:
    return {zone: steps_from(edition, zone, len(edition.zones)) for zone in edition.zones}
