"""Site time: seconds since the epoch, less all those in which no process ran. Every deadline is kept in it."""

import math
from collections.abc import Callable
from datetime import UTC, datetime

from app.storage.database import Database
from app.storage.runtime import uptime
from app.storage.runtime.uptime import Uptime

TICK_SECONDS = 1
# A tick may be so late without the site counting as down.
_SLACK_SECONDS = 2
# While no deadline is within the hour, half a minute is exact enough, and spares a laptop's disk.
_NEAR_SECONDS, _LAZY_SECONDS = 3600, 30


class SiteTime:
    def __init__(self, database: Database, wall_clock: Callable[[], datetime]) -> None:
        self._database = database
        self._wall_clock = wall_clock
        self._known = Uptime(alive_until=math.inf, downtime=0)

    def now(self) -> float:
        # On waking from sleep, a move may come before the tick that finds the gap.
        return min(self._wall_clock().timestamp(), self._known.alive_until + _SLACK_SECONDS) - self._known.downtime

    def wall(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment + self._known.downtime, UTC)

    async def tick(self) -> bool:
        """Vouches that the site runs, and says whether any game's clocks need a look."""
        async with self._database.read() as connection:
            known, due = await uptime.read(connection) or (Uptime(0, 0), None)
        now = self._wall_clock().timestamp()
        promise = TICK_SECONDS if due is not None and due < now - known.downtime + _NEAR_SECONDS else _LAZY_SECONDS
        if not TICK_SECONDS / 2 < known.alive_until - now <= promise:
            async with self._database.write() as connection:
                known = await uptime.heartbeat(
                    self._database, connection, now, now + promise, _SLACK_SECONDS, TICK_SECONDS
                )
        self._known = known
        return due is not None and due <= self.now()
