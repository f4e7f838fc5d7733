"""Site time: seconds since the epoch, minus all server downtime. Every deadline is stored in it.

A process counts it on a monotonic clock, within the span that the latest heartbeat covers. The wall clock only says
where in that span to start, so a wall clock that steps changes no time left.
"""

import math
import time
from collections.abc import Callable
from datetime import UTC, datetime

from app.storage.database import Database
from app.storage.runtime import uptime
from app.storage.runtime.uptime import Heartbeat

TICK_SECONDS = 1
# A heartbeat may be this late without the gap counting as downtime.
_SLACK_SECONDS = 2
# With no deadline in the next hour, a heartbeat every 30 s is exact enough, and spares a laptop's disk.
_NEAR_SECONDS, _LAZY_SECONDS = 3600, 30
# A smaller difference between the two clocks is noise from reading one after the other.
_STEP_SECONDS = 0.25
_MONOTONIC_ORIGIN = time.time() - time.monotonic()


def monotonic_now() -> float:
    """Seconds since the epoch, as they would be if the wall clock had not been set since this process started."""
    return _MONOTONIC_ORIGIN + time.monotonic()


class SiteTime:
    def __init__(
        self, database: Database, wall_clock: Callable[[], datetime], monotonic_clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._wall_clock = wall_clock
        self._monotonic_clock = monotonic_clock
        self._heartbeat: Heartbeat | None = None
        # How far each of this process's clocks is ahead of site time.
        self._wall_offset = self._monotonic_offset = 0.0

    def now(self) -> float:
        earliest, latest = _span(self._heartbeat)
        # After the machine wakes from sleep, a move may arrive before the tick that records the downtime.
        return max(earliest, min(self._monotonic_clock() - self._monotonic_offset, latest + _SLACK_SECONDS))

    def wall(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment + self._wall_offset, UTC)

    async def tick(self) -> bool:
        """Writes a heartbeat if one is needed, and returns whether any game's deadline or reminder is due."""
        async with self._database.read() as connection:
            stored, due = await uptime.read(connection)
        wall_offset = self._wall_offset
        now = self._follow(stored)
        valid_for = TICK_SECONDS if due is not None and due < now + _NEAR_SECONDS else _LAZY_SECONDS
        stepped = abs(self._wall_offset - wall_offset) > _STEP_SECONDS
        if stored is None or stepped or not TICK_SECONDS / 2 < stored.valid_until - now <= valid_for:
            async with self._database.write() as connection:
                now = self._follow(await uptime.read_for_update(connection))
                heartbeat = Heartbeat(now + self._wall_offset + valid_for, self._wall_offset, now)
                await uptime.write(self._database, connection, heartbeat)
            self._heartbeat = heartbeat
        return due is not None and due <= self.now()

    def _follow(self, stored: Heartbeat | None) -> float:
        """Sets this process's offsets by the stored heartbeat, and returns the site time."""
        wall, monotonic = self._wall_clock().timestamp(), self._monotonic_clock()
        downtime = 0.0 if stored is None else stored.downtime
        by_wall, by_monotonic = wall - downtime, monotonic - self._monotonic_offset
        if self._heartbeat is None:
            readings = [by_wall]
        elif self._heartbeat.downtime == downtime or _is_current(by_monotonic, stored):
            readings = [by_monotonic, by_wall]
        else:
            # Another process has recorded an outage, which this one's monotonic clock has counted.
            readings = [by_wall, by_monotonic]
        now = _first_plausible(readings, stored)
        self._heartbeat, self._monotonic_offset = stored, monotonic - now
        self._wall_offset = downtime if abs(by_wall - now) <= _STEP_SECONDS else wall - now
        return now


def _span(heartbeat: Heartbeat | None) -> tuple[float, float]:
    """The site time that a heartbeat covers."""
    if heartbeat is None:
        return -math.inf, math.inf
    latest = heartbeat.valid_until
    return latest - _LAZY_SECONDS if heartbeat.written_at is None else min(heartbeat.written_at, latest), latest


def _is_current(reading: float, heartbeat: Heartbeat | None) -> bool:
    """Whether the reading fits a heartbeat that was written since this process's last tick."""
    return -_STEP_SECONDS <= reading - _span(heartbeat)[0] <= TICK_SECONDS + _STEP_SECONDS


def _first_plausible(readings: list[float], heartbeat: Heartbeat | None) -> float:
    earliest, latest = _span(heartbeat)
    for reading in readings:
        if earliest - _SLACK_SECONDS <= reading <= latest + _SLACK_SECONDS:
            return max(reading, earliest)
    # No process ran, or a clock was set. The site may have stopped right after its last tick.
    return earliest if readings[0] < earliest else max(earliest, latest - TICK_SECONDS)
