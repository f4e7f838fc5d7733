"""Collects the data for the dashboard's overview: load, activity and whatever needs an admin's attention."""

from datetime import datetime
from typing import NamedTuple

from app.services.admin import game_search, moderation, room_counts
from app.services.admin.game_search import Search, SearchResult, SortOrder, Trouble
from app.services.admin.room_counts import CurrentLoad
from app.services.notifications import outbox_status
from app.services.ops import metrics, scheduled_backups
from app.services.ops.metrics_writer import minute_of
from app.services.runtime.context import AppContext
from app.storage.admin import game_search as game_search_store
from app.storage.admin import room_counts as room_count_store
from app.storage.admin.room_counts import LoadSample, RoomCounts

__all__ = ["LoadSample"]


ITEMS_SHOWN = 3
# Counts are capped, so that the page stays fast when many games have problems.
MAX_COUNTED = 100


class TroubledGames(NamedTuple):
    total: int
    longest: list[SearchResult]


class Overview(NamedTuple):
    at: datetime
    counts: RoomCounts
    load: CurrentLoad
    # One sample per minute, ending with the current one. None marks a minute in which no server ran.
    samples: list[LoadSample | None]
    activity: metrics.Activity
    troubled: dict[Trouble, TroubledGames]
    failing: list[outbox_status.OutboxEntry]
    reports: moderation.OpenReports
    errors: list[metrics.LoggedError]
    backup: scheduled_backups.BackupStatus | None


async def overview(ctx: AppContext) -> Overview:
    now, load = game_search.current_time(ctx), await room_counts.current_load(ctx)
    minute = minute_of(now.wall)
    earlier, troubled = range(minute - room_counts.MINUTES + 1, minute), {}
    async with ctx.database.read() as connection:
        counted = await room_count_store.counts(connection, room_counts.days_shown(ctx))
        samples = {each.minute: each for each in await room_count_store.samples_since(connection, earlier[0])}
        for trouble in (Trouble.SET_ASIDE, Trouble.STUCK, Trouble.STALLED):
            if total := await game_search_store.count_in_trouble(connection, trouble, now, MAX_COUNTED):
                longest = await game_search_store.find(
                    connection, Search(trouble=trouble, sort=SortOrder.IDLE), now, None, ITEMS_SHOWN
                )
                troubled[trouble] = TroubledGames(total, longest)
    return Overview(
        at=now.wall,
        counts=counted,
        load=load,
        samples=[*map(samples.get, earlier), load.sample(minute)],
        activity=await metrics.activity(ctx, room_counts.MINUTES),
        troubled=troubled,
        failing=await outbox_status.failing(ctx, ITEMS_SHOWN) if load.outbox.failing else [],
        reports=await moderation.open_reports(ctx, ITEMS_SHOWN),
        errors=await metrics.recent_errors(ctx),
        backup=await scheduled_backups.last_backup(ctx),
    )
