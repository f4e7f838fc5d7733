"""Checks a draft's balance with games between bots, which any process plays in the background."""

import logging
import time
from datetime import timedelta
from functools import partial
from typing import NoReturn

from app.domain.catalogue import game_for, new_setup
from app.domain.errors import Invalid, Reason, translatable
from app.domain.game_stats import Measure, Sums, seat_stats
from app.services.admin import edition_drafts
from app.services.bots.simulation import Series, play_game
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.services.runtime.worker_pool import Priority
from app.storage.admin import balance_checks
from app.storage.admin.balance_checks import BalanceCheck

__all__ = ["BalanceCheck"]

LEVEL = "normal"
MAX_GAMES = 2000
# What the editor offers.
GAME_COUNTS = (20, 100, 500, MAX_GAMES)
_POLL_SECONDS = 2
# A batch frees its worker process after this long, once its current game is over.
_BATCH_SECONDS = 0.5
# Also the lease, so a check that a crash left behind goes on after this time.
_TIMEOUT_SECONDS = 60

logger = logging.getLogger(__name__)


class BalanceReason(Reason):
    WRONG_GAME_COUNT = translatable("Choose from 1 to {most} games.")


async def start(ctx: AppContext, draft_id: str, version: str, seats: int, games: int) -> None:
    """Replaces the draft's earlier check."""
    if not 1 <= games <= MAX_GAMES:
        raise Invalid(BalanceReason.WRONG_GAME_COUNT, most=MAX_GAMES)
    async with ctx.database.write() as connection:
        file = await edition_drafts.locked_file(connection, draft_id, version)
        game_for(new_setup(file.game, seats, edition=file))
        check = BalanceCheck(draft_id, ctx.chance.getrandbits(31), file, seats, games, games_done=0, totals={})
        await balance_checks.replace(connection, check, ctx.now())


async def stop(ctx: AppContext, draft_id: str) -> None:
    """Keeps the results so far."""
    await edition_drafts.get(ctx, draft_id)
    async with ctx.database.write() as connection:
        await balance_checks.stop(connection, draft_id)


async def latest(ctx: AppContext, draft: edition_drafts.Draft) -> BalanceCheck | None:
    async with ctx.database.read() as connection:
        return await balance_checks.load(connection, draft.id)


async def run(ctx: AppContext) -> NoReturn:
    await run_every(_POLL_SECONDS, partial(play_waiting, ctx))


async def play_waiting(ctx: AppContext) -> None:
    """Takes turns between the running checks, until none is left."""
    while True:
        async with ctx.database.read() as connection:
            check = await balance_checks.longest_waiting(connection, ctx.now())
        if check is None:
            return
        async with ctx.database.write() as connection:
            until = ctx.now() + timedelta(seconds=_TIMEOUT_SECONDS)
            is_leased = await balance_checks.lease(connection, check, ctx.now(), until)
        if is_leased:
            after = await _advanced(ctx, check)
            async with ctx.database.write() as connection:
                await balance_checks.advance(connection, check, after, ctx.now())


async def _advanced(ctx: AppContext, check: BalanceCheck) -> BalanceCheck:
    try:
        return await ctx.bot_pool.run(Priority.BACKGROUND, _play_batch, check, seconds=_TIMEOUT_SECONDS)
    except Exception:
        logger.exception("The balance check of draft %s failed after %d games.", check.draft_id, check.games_done)
        return check._replace(failed=True)


def _play_batch(check: BalanceCheck) -> BalanceCheck:
    setup = new_setup(check.edition.game, check.seats, edition=check.edition)
    series, began = Series(setup, (LEVEL,) * check.seats, check.games_wanted, check.seed), time.monotonic()
    while check.is_running and time.monotonic() - began <= _BATCH_SECONDS:
        game = play_game(series, check.games_done + 1)
        if game.fault:
            return check._replace(failed=True)
        scores, winners = game.position.scores, game.position.winners
        places = [1 if seat in winners else 2 for seat in range(check.seats)]
        rows = [((row.measure, row.item), row.sums) for row in seat_stats(scores, places, game.scorers, ())]
        moves, totals = len(game.record.moves), dict(check.totals)
        for key, sums in (*rows, ((Measure.MOVES, str(moves)), Sums(1, moves))):
            totals[key] = totals.get(key, Sums()).plus(sums)
        check = check._replace(games_done=check.games_done + 1, totals=totals)
    return check
