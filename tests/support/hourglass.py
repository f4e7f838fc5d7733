"""A clock that a test moves by hand."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import update

from app.services.gameplay import deadlines
from app.storage.tables.runtime import uptime


class Hourglass:
    def __init__(self, ctx):
        self._ctx = ctx
        self._now = datetime.now(UTC).replace(microsecond=0)
        ctx.now = self

    def __call__(self):
        return self._now

    def sleep(self, seconds):
        """No process runs meanwhile."""
        self._now += timedelta(seconds=seconds)

    async def run(self, seconds, look=True):
        """The server runs meanwhile, and then sees to its clocks."""
        self.sleep(seconds)
        async with self._ctx.database.write() as connection:
            await connection.execute(update(uptime).values(alive_until=self._now.timestamp()))
        if await self._ctx.time.tick() and look:
            await deadlines.process_due_rooms(self._ctx)
