"""The path of every change to a room: decide on the cached state, commit, and only then publish."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.log_entries import LogEntry, Moves, Undo
from app.domain.room import Room, Status
from app.services.errors import CommonReason, Unavailable
from app.services.runtime.context import AppContext
from app.services.runtime.news import RoomNews
from app.services.runtime.room_cache import CachedRoom
from app.services.runtime.side_effects import prepare_append
from app.storage.database import Connection
from app.storage.gameplay import log
from app.storage.gameplay.log import LogAppend
from app.storage.rooms import rooms
from app.storage.rooms.seat_names import with_distinct_names

_MAX_ATTEMPTS = 10


class RoomChange(NamedTuple):
    """A change to the game's log, to the room's row, to both, or to nothing."""

    logged: tuple[GameSession, LogEntry] | None = None
    room: Room | None = None
    # More to write or to check, in the same transaction.
    also: Callable[[Connection], Awaitable[None]] | None = None

    def preceded_by(self, first: Callable[[Connection], Awaitable[None]]) -> "RoomChange":
        """Adds a write or a check before those that the change already has."""

        async def both(connection: Connection) -> None:
            await first(connection)
            if self.also is not None:
                await self.also(connection)

        return self._replace(also=both)


class _LostRace(Exception):
    pass


async def commit(ctx: AppContext, room_id: str, decide: Callable[[Room, GameSession | None], RoomChange]) -> CachedRoom:
    began = time.perf_counter()
    cached = await ctx.rooms.get(room_id)
    async with cached.lock:
        # A room without sockets gets no NOTIFY, so its cache may be stale. Reload it: a revoked seat does not change
        # `seq`.
        if cached.stale or (ctx.database.multiprocess and not cached.watchers):
            await ctx.rooms.catch_up(cached)
        for _ in range(_MAX_ATTEMPTS):
            try:
                change = decide(cached.room, cached.session)
            except Refusal:
                # The cache may be stale, so refuse only after checking that the database has nothing newer.
                if await ctx.rooms.catch_up(cached):
                    continue
                raise
            if change.logged is None and change.room is None:
                if not await ctx.rooms.catch_up(cached):
                    return cached
            elif await _store_and_publish(ctx, cached, change):
                if change.logged is not None and isinstance(change.logged[1], Moves | Undo):
                    ctx.counters.record_move(time.perf_counter() - began)
                return cached
            else:
                await ctx.rooms.catch_up(cached)
    raise Unavailable(CommonReason.ROOM_BUSY)


async def commit_salvage(ctx: AppContext, room: Room, before: GameSession, change: RoomChange) -> bool:
    """Commits to a room whose log cannot be replayed, and so is not cached. False if another write won the race."""
    assert change.logged is not None
    after, row = prepare_append(ctx, room, before, *change.logged)
    news = RoomNews.between((room, before), (room, after), row.change)

    async def also(connection: Connection) -> None:
        await rooms.set_damaged(connection, room.id, False)
        if change.also is not None:
            await change.also(connection)

    if not await _store_in_transaction(ctx, room, room, row, change._replace(also=also), news):
        return False
    await ctx.rooms.get_current(room.id)
    publish(ctx, room.id, True, row)
    return True


async def commit_started_room(
    ctx: AppContext,
    room: Room,
    session: GameSession,
    changes: Sequence[LogEntry],
    first: Callable[[Connection], Awaitable[None]],
) -> None:
    """Stores a new room whose game is under way. `changes` is its whole log, and `session` what that adds up to."""
    _, row = prepare_append(ctx, room, None, session, changes[-1])
    async with ctx.database.write() as connection:
        await first(connection)
        await rooms.add(connection, room)
        await log.add_first_rows(connection, room.id, changes[:-1], ctx.now())
        await log.append(ctx.database, connection, [row])
    publish(ctx, room.id, True, row)


async def _store_and_publish(ctx: AppContext, cached: CachedRoom, change: RoomChange) -> bool:
    room, session, row = cached.room, cached.session, None
    if change.room is not None:
        room = replace(change.room, version=room.version + 1, seats=with_distinct_names(change.room.seats))
    if change.logged is not None:
        session, row = prepare_append(ctx, room, session, *change.logged)
    news = RoomNews.between((cached.room, cached.session), (room, session), row.change if row else None)
    cached.stale = True
    if row is not None and change.room is None and change.also is None and news.standing is None:
        stored = await ctx.log_writer.append(row)
    else:
        stored = await _store_in_transaction(ctx, cached.room, room, row, change, news)
    if stored:
        cached.update(room, session)
        if session is not None and session.is_over:
            ctx.rooms.keep(cached)
        publish(ctx, room.id, change.room is not None, row)
    return stored


async def _store_in_transaction(
    ctx: AppContext, before: Room, room: Room, row: LogAppend | None, change: RoomChange, news: RoomNews
) -> bool:
    try:
        async with ctx.database.write() as connection:
            # Write the log before the room, as the fast path does, so that the two cannot deadlock.
            if row is not None and not await log.append(ctx.database, connection, [row]):
                raise _LostRace
            if change.also is not None:
                await change.also(connection)
            if room is not before and not await rooms.replace(connection, before, room, ctx.now()):
                raise _LostRace
            await news.write(ctx, connection)
    except _LostRace:
        return False
    return True


def publish(ctx: AppContext, room_id: str, room_changed: bool, row: LogAppend | None) -> None:
    ctx.pubsub.publish(room_id)
    summary = row and row.summary
    if room_changed or (summary is not None and summary.status is not Status.PLAYING):
        ctx.publish_lobby_change()
    if summary is not None and summary.server_to_move:
        ctx.bot_queue.put_nowait(room_id)
