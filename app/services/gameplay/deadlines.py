"""What happens when time is up: a reminder, then a bot's turn; and closing what everyone has left."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.log_entries import Closed, TimedOut
from app.domain.room import Room, Status
from app.domain.seat_control import closes_at, next_due, seat_control_of
from app.services.errors import CommonReason, StorageDown
from app.services.notifications import triggers
from app.services.runtime.commit import Decision, commit
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.services.runtime.site_time import TICK_SECONDS
from app.storage.gameplay import deadlines

IDLE_ROOM_LIFETIME = timedelta(days=14)
_IDLE_SWEEP_SECONDS = 600
_BATCH_SIZE = 20
_DAMAGED_WAIT_SECONDS = 3600

logger = logging.getLogger(__name__)


async def run(site: AppContext) -> None:
    # Apart, so that a long backlog does not look like downtime.
    due = asyncio.Event()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(run_every(TICK_SECONDS, lambda: _tick(site, due)))
        while await due.wait():
            due.clear()
            with suppress(StorageDown):
                await process_due_rooms(site)


async def process_due_rooms(site: AppContext) -> None:
    while room_ids := await deadlines.claim_due(site.database, site.time.now(), _BATCH_SIZE):
        await asyncio.gather(*(_process_room(site, room_id) for room_id in room_ids))


async def run_idle_room_cleanup(site: AppContext) -> None:
    await run_every(_IDLE_SWEEP_SECONDS, lambda: close_idle_rooms(site))


async def close_idle_rooms(site: AppContext) -> None:
    while True:
        async with site.database.read() as connection:
            idle = await deadlines.idle_rooms(connection, site.now() - IDLE_ROOM_LIFETIME, _BATCH_SIZE)
        if not idle:
            return
        for room_id, version in idle.items():
            await _close_unless_changed(site, room_id, version)


async def _close_unless_changed(site: AppContext, room_id: str, version: int) -> None:
    def decide(room: Room, _: GameSession | None) -> Decision:
        return Decision(room=replace(room, seats=(), status=Status.ABANDONED) if room.version == version else None)

    await commit(site, room_id, decide)


async def _tick(site: AppContext, due: asyncio.Event) -> None:
    if await site.time.tick():
        due.set()


async def _process_room(site: AppContext, room_id: str) -> None:
    """One change at a time: its row says when the next is due."""
    now = site.time.now()
    try:
        live = await commit(site, room_id, lambda room, ledger: _due_entry(room, ledger, now))
        if live.ledger is not None and _due_entry(live.room, live.ledger, now).logged is None:
            await _remind(site, live.room, live.ledger, now)
    except Refusal as refusal:
        if refusal.reason is CommonReason.ROOM_DAMAGED:
            async with site.database.write() as connection:
                await deadlines.postpone(connection, room_id, now + _DAMAGED_WAIT_SECONDS)
    except StorageDown:
        pass
    except Exception:
        logger.exception("The clocks of room %s failed", room_id)


def _due_entry(room: Room, ledger: GameSession | None, now: float) -> Decision:
    if ledger is None:
        return Decision()
    attendance = seat_control_of(room, ledger)
    for seat in attendance.awaited:
        if (deadline := ledger.clock.deadline(seat)) is not None and deadline <= now:
            return Decision(ledger.note(TimedOut(seat)))
    closing = closes_at(ledger, attendance)
    return Decision(ledger.note(Closed()) if closing is not None and closing <= now else None)


async def _remind(site: AppContext, room: Room, ledger: GameSession, now: float) -> None:
    attendance = seat_control_of(room, ledger)
    async with site.database.write() as connection:
        if await deadlines.set_due(connection, room.id, ledger.seq, next_due(ledger, attendance, reminded_until=now)):
            await triggers.queue_reminders(site, connection, room, ledger, now)
