"""How the site is doing, and what needs an admin."""

from datetime import datetime
from typing import NamedTuple

from app.services.admin import census, games, moderation
from app.services.admin.census import Load
from app.services.admin.games import Found, Search, Sort, Trouble
from app.services.notifications import outbox_status
from app.services.operation import metrics
from app.services.operation.recorder import minute_of
from app.services.runtime.context import AppContext
from app.storage.admin import counts
from app.storage.admin import games as game_store
from app.storage.admin.counts import Counts, Reading

__all__ = ["Reading"]


SHOWN = 3
# Counting stops here, so that a flood of trouble does not slow the page that shows it.
MOST_COUNTED = 100


class Troubled(NamedTuple):
    total: int
    longest: list[Found]


class Overview(NamedTuple):
    at: datetime
    counts: Counts
    load: Load
    # One for each minute, the present last; None where no server ran.
    readings: list[Reading | None]
    activity: metrics.Activity
    troubled: dict[Trouble, Troubled]
    failing: list[outbox_status.OutboxEntry]
    reports: moderation.Waiting
    errors: list[metrics.LoggedError]


async def overview(site: AppContext) -> Overview:
    now, load = games.now_of(site), await census.load_now(site)
    minute = minute_of(now.wall)
    earlier, troubled = range(minute - census.MINUTES + 1, minute), {}
    async with site.database.read() as connection:
        counted = await counts.counts(connection, census.days_shown(site))
        readings = {each.minute: each for each in await counts.readings_since(connection, earlier[0])}
        for trouble in (Trouble.SET_ASIDE, Trouble.STUCK, Trouble.STALLED):
            if total := await game_store.count_in_trouble(connection, trouble, now, MOST_COUNTED):
                longest = await game_store.find(connection, Search(trouble=trouble, sort=Sort.IDLE), now, None, SHOWN)
                troubled[trouble] = Troubled(total, longest)
    return Overview(
        at=now.wall,
        counts=counted,
        load=load,
        readings=[*map(readings.get, earlier), load.reading(minute)],
        activity=await metrics.activity(site, census.MINUTES),
        troubled=troubled,
        failing=await outbox_status.failing(site, SHOWN) if load.outbox.failing else [],
        reports=await moderation.waiting(site, SHOWN),
        errors=await metrics.recent_errors(site),
    )
