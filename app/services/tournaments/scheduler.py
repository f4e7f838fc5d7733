"""The job that runs tournaments. It works only from what is stored, so any process can go on after a kill."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

from app.domain.errors import Refusal
from app.domain.tournaments import progress
from app.domain.tournaments.tournament import Tournament, TournamentStatus
from app.services.errors import StorageDown
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.services.runtime.worker_pool import Priority
from app.services.tournaments import enforcement, starting, terms
from app.services.tournaments.changes import changing, current
from app.storage.tournaments import pairings, tournaments

_POLL_SECONDS = 1
# A tournament that a killed process was working on is taken up after this long.
LEASE = timedelta(seconds=5)
# A periodic check finds what happens without a change, such as a pause that has lasted too long.
_CHECK_EVERY = {TournamentStatus.OPEN: timedelta(hours=1), TournamentStatus.PLAYING: timedelta(minutes=1)}
# A thread seats this many players sooner than a worker process starts.
_MAX_SMALL_FIELD = 40
# Workers run at a low priority, so a machine that is overloaded gives them little time.
MAX_SEATING_SECONDS = 120
# Other tournaments get a turn after this many steps.
_STEPS_PER_TURN = 10

logger = logging.getLogger(__name__)


async def run(ctx: AppContext) -> None:
    await run_every(_POLL_SECONDS, lambda: advance_due(ctx))


async def advance_due(ctx: AppContext) -> None:
    while True:
        # Read first, so that an idle site takes no write lock.
        async with ctx.database.read() as connection:
            if not await tournaments.any_due(connection, ctx.now()):
                return
        async with ctx.database.write() as connection:
            tournament_id = await tournaments.claim_due(connection, ctx.now(), ctx.now() + LEASE)
        if tournament_id is None:
            return
        await _advance_or_log(ctx, tournament_id)


async def begin(ctx: AppContext, tournament_id: str) -> None:
    """Seats a small tournament that has just started, and opens its first tables, for the organiser to see at once."""
    with suppress(StorageDown):
        if _is_small(await current(ctx, tournament_id)):
            for _ in range(2):
                await _advance_or_log(ctx, tournament_id)


def _is_small(tournament: Tournament) -> bool:
    return len(tournament.players) <= _MAX_SMALL_FIELD


async def _advance_or_log(ctx: AppContext, tournament_id: str) -> None:
    try:
        await _advance(ctx, await current(ctx, tournament_id))
    except StorageDown:
        raise
    except Exception:
        logger.exception("Tournament %s could not go on", tournament_id)


async def _advance(ctx: AppContext, tournament: Tournament) -> None:
    """Does the next piece of work. A change leaves the tournament due; otherwise its next check is scheduled."""
    if progress.with_due_changes(tournament, ctx.now()) != tournament:
        async with changing(ctx, tournament.id) as change:
            change.tournament = progress.with_due_changes(change.tournament, ctx.now())
    elif progress.needs_seating(tournament):
        await _seat(ctx, tournament)
    elif not await _run_tables(ctx, tournament):
        async with ctx.database.write() as connection:
            await tournaments.schedule_check(connection, tournament, _next_check(tournament, ctx.now()))


async def _seat(ctx: AppContext, tournament: Tournament) -> None:
    at_once = terms.runs_at_once(terms.model_room(tournament))
    if _is_small(tournament):
        seated = await asyncio.to_thread(progress.next_tables, tournament, at_once)
    else:
        seated = await ctx.bot_pool.run(
            Priority.TURN, progress.next_tables, tournament, at_once, seconds=MAX_SEATING_SECONDS
        )
    async with changing(ctx, tournament.id) as change:
        stored = change.tournament
        # Another process may have seated it, a player withdrawn or a game been rewound meanwhile.
        if progress.needs_seating(stored) and (stored.tables, stored.active) == (tournament.tables, tournament.active):
            change.tournament = stored.with_tables(seated)


async def _run_tables(ctx: AppContext, tournament: Tournament) -> bool:
    """Returns whether it changed anything."""
    if tournament.status is not TournamentStatus.PLAYING:
        return False
    model = terms.model_room(tournament)
    if any(progress.ready_tables(tournament, terms.runs_at_once(model))):
        await starting.open_ready_tables(ctx, tournament.id)
        return True
    async with ctx.database.read() as connection:
        states = await pairings.running_rooms(connection, tournament.id)
    steps = 0
    for table in tournament.unfinished:
        state = states.get(table.room_id or "")
        if steps < _STEPS_PER_TURN and state and enforcement.is_due(tournament, table, state, ctx.now()):
            # A room that is busy, or has just been found damaged, must not hold up the others.
            with suppress(Refusal, enforcement.Superseded):
                steps += await enforcement.enforce(ctx, tournament, table, state, model.pace)
    return steps > 0


def _next_check(tournament: Tournament, now: datetime) -> datetime | None:
    if tournament.status not in _CHECK_EVERY:
        return None
    dates = (each.closes_at for each in tournament.unfinished if each.closes_at is not None and each.closes_at > now)
    return min([now + _CHECK_EVERY[tournament.status], *dates])
