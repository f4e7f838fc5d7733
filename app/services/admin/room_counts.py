"""The background job that samples the load and counts rooms, so that the overview need not scan all rooms."""

from datetime import date, timedelta
from typing import NamedTuple

from app.services.notifications import outbox_status
from app.services.ops.metrics_writer import minute_of
from app.services.runtime import presence
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.storage.admin import room_counts
from app.storage.admin.room_counts import LoadSample, RoomBacklog

DAYS, MINUTES = 30, 60
RECOUNT_AFTER = timedelta(minutes=10)
# A row's timestamp is set before its commit, so a snapshot leaves out the last minute.
_COMMIT_MARGIN = timedelta(minutes=1)
_INTERVAL_SECONDS = 30


class CurrentLoad(NamedTuple):
    online: int
    outbox: outbox_status.OutboxBacklog
    bots: RoomBacklog
    deadlines: RoomBacklog

    def sample(self, minute: int) -> LoadSample:
        return LoadSample(minute, self.online, self.outbox.waiting, self.bots.rooms, self.deadlines.rooms)


def days_shown(ctx: AppContext) -> list[date]:
    return [ctx.now().date() - timedelta(days=ago) for ago in reversed(range(DAYS))]


async def current_load(ctx: AppContext) -> CurrentLoad:
    async with ctx.database.read() as connection:
        bots = await room_counts.bot_backlog(connection, ctx.now())
        deadlines = await room_counts.deadline_backlog(connection, ctx.time.now())
    return CurrentLoad(await presence.players_online(ctx), await outbox_status.backlog(ctx), bots, deadlines)


async def recount(ctx: AppContext) -> None:
    """Saves a new snapshot of the room counts.

    Also call it after changing past data, as when a rewind reopens a game or backdated games are added.
    """
    async with ctx.database.read() as connection:
        snapshot = await room_counts.count_before(connection, ctx.now() - _COMMIT_MARGIN, days_shown(ctx))
    async with ctx.database.write() as connection:
        await room_counts.save_snapshot(ctx.database, connection, snapshot)


async def take_sample(ctx: AppContext) -> None:
    minute, load = minute_of(ctx.now()), await current_load(ctx)
    async with ctx.database.write() as connection:
        await room_counts.save_sample(ctx.database, connection, load.sample(minute), minute - MINUTES)
        last = await room_counts.last_snapshot(connection)
    if ctx.now() - last.taken_at > RECOUNT_AFTER:
        await recount(ctx)


async def run(ctx: AppContext) -> None:
    await run_every(_INTERVAL_SECONDS, lambda: take_sample(ctx))
