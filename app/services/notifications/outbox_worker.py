"""The job that sends the outbox. Every process runs it, and a lease assigns each notification to one of them."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from app.services.errors import StorageDown
from app.services.notifications import outbox_status
from app.services.notifications.batches import Batch, DeliveryResults
from app.services.runtime.context import AppContext
from app.storage.notifications import address_requests, outbox
from app.storage.notifications.kinds import Channel
from app.storage.notifications.outbox import Notification

# How many addresses are sent to at once. Each has its own task, so a slow one blocks no other.
MAX_CONCURRENT_ROUTES = {Channel.MAIL: 20, Channel.PUSH: 150, Channel.WEBHOOK: 150}
# Limits this worker's concurrent database reads, to leave pool connections for moves.
_MAX_CONCURRENT_READS = 2
_POLL_SECONDS = 1
# The pause between steps lets a busy outbox store many results in one commit.
_PAUSE_SECONDS = 0.02
_STOP_SECONDS = 3
_CLEANUP_INTERVAL = timedelta(hours=1)

logger = logging.getLogger(__name__)


class _Delivery(NamedTuple):
    task: asyncio.Task[None]
    channel: Channel
    notification_ids: list[str]


class OutboxWorker:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx = ctx
        self._read_limit = asyncio.Semaphore(_MAX_CONCURRENT_READS)
        # Deliveries by route, from the claim until their results are stored.
        self._deliveries: dict[str, _Delivery] = {}
        # The last item collects new results. The others are waiting to be stored.
        self._results = deque([DeliveryResults()])
        self._renew_at = self._cleanup_at = ctx.now()
        self._stopping = False

    @property
    def idle(self) -> bool:
        return not self._deliveries

    async def run(self) -> None:
        changed = self._ctx.transports.outbox_changed
        try:
            while True:
                changed.clear()
                # `room_sync.run_polling` logs database outages.
                with suppress(StorageDown):
                    await self.step()
                await asyncio.sleep(_PAUSE_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await changed.wait()
        finally:
            await self.stop()

    async def step(self) -> None:
        """Stores finished results and starts the deliveries that are due. When idle, this is one indexed read."""
        ctx = self._ctx
        await self._store()
        async with ctx.database.read() as connection:
            any_due = await outbox.any_due(connection, ctx.now())
        for channel, max_routes in MAX_CONCURRENT_ROUTES.items() if any_due else ():
            if free := max_routes - sum(delivery.channel is channel for delivery in self._deliveries.values()):
                self._start_deliveries(await self._claim(channel, free))
        if ctx.now() >= self._cleanup_at:
            await self._clean_up()

    async def stop(self) -> None:
        """Waits for sends in flight, which would otherwise be repeated, and releases the remaining leases."""
        self._stopping = True
        if tasks := [delivery.task for delivery in self._deliveries.values()]:
            await asyncio.wait(tasks, timeout=_STOP_SECONDS)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            with suppress(StorageDown, TimeoutError):
                async with asyncio.timeout(_STOP_SECONDS):
                    await self._store()

    async def _claim(self, channel: Channel, max_routes: int) -> list[Notification]:
        ctx = self._ctx
        async with ctx.database.read() as connection:
            routes = await outbox.due_routes(connection, channel, max_routes, list(self._deliveries), ctx.now())
        if not routes:
            return []
        async with ctx.database.write() as connection:
            return await outbox.claim(connection, routes, ctx.now())

    def _start_deliveries(self, notifications: list[Notification]) -> None:
        by_route: dict[str, list[Notification]] = {}
        for notification in notifications:
            by_route.setdefault(notification.route, []).append(notification)
        for route, batch in by_route.items():
            task = asyncio.create_task(self._send_batch(batch))
            self._deliveries[route] = _Delivery(task, batch[0].channel, [notification.id for notification in batch])

    async def _send_batch(self, notifications: list[Notification]) -> None:
        try:
            await Batch(self._ctx, self._read_limit, lambda: self._results[-1]).send(
                notifications, lambda: self._stopping
            )
        except StorageDown:
            # Notifications without a result are retried when their lease expires.
            return
        except Exception:
            logger.exception("A round of notices failed")
        self._ctx.transports.outbox_changed.set()

    async def _store(self) -> None:
        """Stores results and renews leases. A result is kept until stored: losing one would send a duplicate."""
        ctx, now = self._ctx, self._ctx.now()
        finished = [route for route, delivery in self._deliveries.items() if delivery.task.done()]
        if self._results[-1].changed or self._results[-1].dropped:
            self._results.append(DeliveryResults())
        while len(self._results) > 1:
            async with ctx.database.write() as connection:
                await self._results[0].store(connection, now)
            stored = self._results.popleft()
            for notification in (*stored.changed, *stored.dropped):
                with suppress(KeyError, ValueError):
                    self._deliveries[notification.route].notification_ids.remove(notification.id)
        if not self._stopping:
            for route in finished:
                del self._deliveries[route]
        held = [
            notification_id for delivery in self._deliveries.values() for notification_id in delivery.notification_ids
        ]
        if held and (self._stopping or now >= self._renew_at):
            async with ctx.database.write() as connection:
                await outbox.lease(connection, held, now if self._stopping else now + outbox.LEASE)
            self._renew_at = now + outbox.LEASE / 3

    async def _clean_up(self) -> None:
        now = self._ctx.now()
        async with self._ctx.database.write() as connection:
            await outbox.delete_done(connection, now - outbox_status.RETENTION)
            await address_requests.delete_expired(connection, now)
        self._cleanup_at = now + _CLEANUP_INTERVAL


async def run(ctx: AppContext) -> None:
    await OutboxWorker(ctx).run()
