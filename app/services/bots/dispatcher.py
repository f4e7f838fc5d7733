"""Ensures that each bot turn is played by one process, even after a crash or a failure."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from app.domain.errors import Refusal
from app.services.bots import turns
from app.services.errors import StorageDown
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.storage.bots import leases

MAX_BACKOFF = timedelta(hours=1)
# Well below the lease's duration.
_RENEW_SECONDS = 1

logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx = ctx
        self._busy: set[str] = set()
        # Rooms that were queued again while being played. They need another pass, as the last one may have missed the
        # change.
        self._requeued: set[str] = set()
        self._backoffs: dict[str, timedelta] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(run_every(_RENEW_SECONDS, self.maintain_leases))
            while True:
                room_id = await self._ctx.bot_queue.get()
                if room_id in self._busy:
                    self._requeued.add(room_id)
                else:
                    self._busy.add(room_id)
                    tasks.create_task(self.play(room_id))

    async def maintain_leases(self) -> None:
        """Renews this process's leases, and takes over those that have expired."""
        ctx = self._ctx
        if self._busy:
            async with ctx.database.write() as connection:
                await leases.extend(connection, list(self._busy), ctx.now() + leases.LEASE)
        # Usually none has expired, and a read does not queue behind the moves.
        async with ctx.database.read() as connection:
            if not await leases.any_expired(connection, ctx.now()):
                return
        async with ctx.database.write() as connection:
            claimed = await leases.claim_expired(connection, ctx.now())
        for room_id in claimed:
            ctx.bot_queue.put_nowait(room_id)

    async def play(self, room_id: str) -> None:
        """Plays a room's due turns.

        After a failure `server_to_move` stays set, so the turn is retried when its lease expires.
        """
        try:
            await turns.play_due_moves(self._ctx, room_id)
            self._backoffs.pop(room_id, None)
            if room_id in self._requeued:
                self._ctx.bot_queue.put_nowait(room_id)
        except StorageDown as error:
            logger.warning("The server's turn in room %s waits for the database (%s).", room_id, error)
        except Exception as error:
            await self._back_off(room_id, error)
        finally:
            self._busy.discard(room_id)
            self._requeued.discard(room_id)

    async def _back_off(self, room_id: str, error: Exception) -> None:
        wait = self._backoffs[room_id] = min(2 * self._backoffs.get(room_id, leases.LEASE), MAX_BACKOFF)
        text = "The server's turn in room %s failed (%s); trying again in %d s."
        logger.error(text, room_id, error, wait.total_seconds(), exc_info=not isinstance(error, Refusal))
        with suppress(StorageDown):
            async with self._ctx.database.write() as connection:
                await leases.extend(connection, [room_id], self._ctx.now() + wait)


async def run(ctx: AppContext) -> None:
    await Dispatcher(ctx).run()
