"""Turn deadlines and game clocks: reminders, time-outs, and closing deserted games and idle rooms."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.log_entries import Closed, TimedOut
from app.domain.news import NewsKind, news_in
from app.domain.room import Room, Status
from app.domain.seat_control import closes_at, first_out_of_time, next_due, seat_control_of
from app.services.errors import CommonReason, StorageDown
from app.services.notifications import triggers
from app.services.runtime import news
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.services.runtime.site_time import TICK_SECONDS
from app.storage.gameplay import deadlines

IDLE_ROOM_LIFETIME = timedelta(days=14)
_IDLE_CLEANUP_SECONDS = 600
_BATCH_SIZE = 20
_DAMAGED_WAIT_SECONDS = 3600

logger = logging.getLogger(__name__)


async def run(ctx: AppContext) -> None:
    # The heartbeat runs in its own task, so that a long backlog does not count as downtime.
    due = asyncio.Event()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(run_every(TICK_SECONDS, lambda: _tick(ctx, due)))
        while await due.wait():
            due.clear()
            with suppress(StorageDown):
                await process_due_rooms(ctx)


async def process_due_rooms(ctx: AppContext) -> None:
    while True:
        async with ctx.database.write() as connection:
            room_ids = await deadlines.claim_due(connection, ctx.time.now(), _BATCH_SIZE)
        if not room_ids:
            return
        await asyncio.gather(*(_process_room(ctx, room_id) for room_id in room_ids))


async def run_idle_room_cleanup(ctx: AppContext) -> None:
    await run_every(_IDLE_CLEANUP_SECONDS, lambda: close_idle_rooms(ctx))


async def close_idle_rooms(ctx: AppContext) -> None:
    while True:
        async with ctx.database.read() as connection:
            idle = await deadlines.idle_rooms(connection, ctx.now() - IDLE_ROOM_LIFETIME, _BATCH_SIZE)
        if not idle:
            return
        for room_id, counters in idle.items():
            await _close_unless_changed(ctx, room_id, counters)


async def _close_unless_changed(ctx: AppContext, room_id: str, counters: tuple[int, int]) -> None:
    def decide(room: Room, _: GameSession | None) -> RoomChange:
        if (room.version, room.message_count) != counters:
            return RoomChange()
        told = [news_in(room, room.seats[seat].user.id, NewsKind.ROOM_CLOSED) for seat in room.human_seats]
        closed = replace(room, seats=(), status=Status.ABANDONED)
        return RoomChange(None, closed, lambda connection: news.tell(ctx, connection, told, room))

    await commit(ctx, room_id, decide)


async def _tick(ctx: AppContext, due: asyncio.Event) -> None:
    if await ctx.time.tick():
        due.set()


async def _process_room(ctx: AppContext, room_id: str) -> None:
    """Applies at most one due change. That commit stores when the next is due."""
    now = ctx.time.now()
    try:
        cached = await commit(ctx, room_id, lambda room, session: _due_entry(room, session, now))
        if cached.session is not None and _due_entry(cached.room, cached.session, now).logged is None:
            await _remind(ctx, cached.room, cached.session, now)
    except Refusal as refusal:
        if refusal.reason is CommonReason.ROOM_DAMAGED:
            async with ctx.database.write() as connection:
                await deadlines.postpone(connection, room_id, now + _DAMAGED_WAIT_SECONDS)
    except StorageDown:
        pass
    except Exception:
        logger.exception("The clocks of room %s failed", room_id)


def _due_entry(room: Room, session: GameSession | None, now: float) -> RoomChange:
    if session is None:
        return RoomChange()
    control = seat_control_of(room, session)
    if (loser := first_out_of_time(session, control, now)) is not None:
        return RoomChange(session.run_out_of_time(loser))
    for seat in control.awaited:
        if (deadline := session.clock.deadline(seat)) is not None and deadline <= now:
            return RoomChange(session.add_event(TimedOut(seat)))
    closing = closes_at(session, control)
    return RoomChange(session.add_event(Closed()) if closing is not None and closing <= now else None)


async def _remind(ctx: AppContext, room: Room, session: GameSession, now: float) -> None:
    control = seat_control_of(room, session)
    async with ctx.database.write() as connection:
        if await deadlines.set_due(connection, room.id, session.seq, next_due(session, control, reminded_until=now)):
            await triggers.queue_reminders(ctx, connection, room, session, now)
