"""Site time: seconds since the epoch, minus all server downtime. Every deadline is stored in it."""

import math
from collections.abc import Callable
from datetime import UTC, datetime

from app.storage.database import Database
from app.storage.runtime import uptime
from app.storage.runtime.uptime import Uptime

TICK_SECONDS = 1
# A heartbeat may be this late without the gap counting as downtime.
_SLACK_SECONDS = 2
# With no deadline in the next hour, a heartbeat every 30 s is exact enough, and spares a laptop's disk.
_NEAR_SECONDS, _LAZY_SECONDS = 3600, 30


class SiteTime:
    def __init__(self, database: Database, wall_clock: Callable[[], datetime]) -> None:
        self._database = database
        self._wall_clock = wall_clock
        self._known = Uptime(alive_until=math.inf, downtime=0)

    def now(self) -> float:
        # After the machine wakes from sleep, a move may arrive before the tick that records the downtime.
        return min(self._wall_clock().timestamp(), self._known.alive_until + _SLACK_SECONDS) - self._known.downtime

    def wall(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment + self._known.downtime, UTC)

    async def tick(self) -> bool:
        """Writes a heartbeat if one is needed, and returns whether any game's deadline or reminder is due."""
        async with self._database.read() as connection:
            known, due = await uptime.read(connection) or (Uptime(0, 0), None)
        now = self._wall_clock().timestamp()
        valid_for = TICK_SECONDS if due is not None and due < now - known.downtime + _NEAR_SECONDS else _LAZY_SECONDS
        if not TICK_SECONDS / 2 < known.alive_until - now <= valid_for:
            async with self._database.write() as connection:
                known = await uptime.heartbeat(
                    self._database, connection, now, now + valid_for, _SLACK_SECONDS, TICK_SECONDS
                )
        self._known = known
        return due is not None and due <= self.now()
