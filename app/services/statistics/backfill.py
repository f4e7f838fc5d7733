"""The background job that counts the games which an older version finished. Only a replay gives their results."""

import asyncio
import time

from app.services.errors import Unavailable
from app.services.gameplay.results import stored_result
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.storage.gameplay import results
from app.storage.statistics import seat_results

_BATCH_SIZE = 100
# Later passes only find games that were damaged during the first, and have been repaired since.
_INTERVAL_SECONDS = 600


async def count_older_games(ctx: AppContext) -> None:
    after_id = ""
    while True:
        async with ctx.database.read() as connection:
            room_ids = await seat_results.uncounted(connection, after_id, _BATCH_SIZE)
        if not room_ids:
            return
        for room_id in room_ids:
            began = time.monotonic()
            await _count(ctx, room_id)
            # Sleeping as long as the replay took leaves at least half of the process's time to the players.
            await asyncio.sleep(time.monotonic() - began)
        after_id = room_ids[-1]


async def run(ctx: AppContext) -> None:
    await run_every(_INTERVAL_SECONDS, lambda: count_older_games(ctx))


async def _count(ctx: AppContext, room_id: str) -> None:
    try:
        cached = await ctx.rooms.get_current(room_id)
    except Unavailable:
        # The cache has logged the damage, and set the room aside.
        return
    result = cached.session and stored_result(cached.room, cached.session)
    async with ctx.database.write() as connection:
        await results.write_uncounted(connection, results.ResultChange(room_id, cached.room.setup.game, result))
