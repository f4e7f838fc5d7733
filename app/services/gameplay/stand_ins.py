"""Handing a player's seat to a bot, and reclaiming it."""

from contextlib import suppress
from dataclasses import replace

from app.domain.errors import Conflict, Refusal
from app.domain.game_session import GameSession
from app.domain.log_entries import Replaced, Returned
from app.domain.room import Room, User
from app.domain.seat_control import SeatStatus
from app.services.errors import CommonReason
from app.services.gameplay import moves
from app.services.rooms import joining
from app.services.rooms.permissions import (
    require_any_seat,
    require_may_act,
    require_player,
    require_seat,
    require_started,
)
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.storage.rooms import rooms
from app.storage.users import companions, profiles


async def reclaim_seat(ctx: AppContext, user: User, room_id: str, chosen: int | None = None) -> RoomView:
    """A shared device may name any of its seats as `chosen`."""

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        seat = chosen if chosen is not None and chosen in room.seats_of(user.id) else require_seat(room, user)
        session = require_started(session)
        require_may_act(room, session, seat, SeatStatus.TIMED_OUT, SeatStatus.HELD_BY_BOT)
        return RoomChange(session.add_event(Returned(seat)) if seat in session.table_status.away else None)

    return (await commit(ctx, room_id, decide)).view(user)


async def replace_inactive(ctx: AppContext, user: User, room_id: str, seat: int) -> RoomView:
    def decide(room: Room, session: GameSession | None) -> RoomChange:
        view = RoomView(room, session, require_any_seat(room, user))
        if seat not in view.inactive_seats(ctx.time.now()):
            raise Conflict(CommonReason.NOT_SILENT)
        return RoomChange(require_started(session).add_event(Replaced(seat)))

    return (await commit(ctx, room_id, decide)).view(user)


async def replace_banned_user(ctx: AppContext, user: User, admin: User | None = None) -> None:
    """Hands a banned user's seats in running games to bots, and removes the user from open rooms."""
    for player in await _with_companions(ctx, user):
        for room_id in await _leave_open_rooms(ctx, player):
            await _replace_with_bot(ctx, room_id, player, admin)


async def replace_banned_and_deleted(ctx: AppContext, room_id: str) -> None:
    """Call after a rewind, which may restore the seat of a user who has since been banned or deleted."""
    room = (await ctx.rooms.get(room_id)).room
    async with ctx.database.read() as connection:
        seated = [await profiles.load(connection, seat.user.companion_of or seat.user.id) for seat in room.seats]
    for seat, profile in zip(room.seats, seated, strict=True):
        if profile is not None and (profile.deleted or profile.banned_at is not None):
            await _replace_with_bot(ctx, room_id, seat.user)


async def resign_everywhere(ctx: AppContext, user: User) -> None:
    """Leaves all open rooms and resigns all games, for a user who is being deleted."""
    for player in await _with_companions(ctx, user):
        for room_id in await _leave_open_rooms(ctx, player):
            with suppress(Refusal):
                await moves.resign(ctx, player, room_id, own_seat=True)


async def _with_companions(ctx: AppContext, user: User) -> list[User]:
    async with ctx.database.read() as connection:
        return [user, *await companions.of_user(connection, user.id)]


async def _replace_with_bot(ctx: AppContext, room_id: str, user: User, admin: User | None = None) -> None:
    def decide(room: Room, session: GameSession | None) -> RoomChange:
        seat, session = require_player(room, user.id), require_started(session)
        # An admin must not gain rating by banning an opponent, even one who is away and might have returned.
        unrated = room.rated and admin is not None and room.seat_of(admin.id) is not None
        if seat in session.match.resigned or (seat in session.table_status.away and not unrated):
            return RoomChange()
        return RoomChange(session.add_event(Replaced(seat)), replace(room, rated=False) if unrated else None)

    # The game may have ended meanwhile, or its log may be damaged.
    with suppress(Refusal):
        await commit(ctx, room_id, decide)


async def _leave_open_rooms(ctx: AppContext, user: User) -> list[str]:
    """Leaves the user's open rooms, and returns the ids of those whose games have started."""
    async with ctx.database.read() as connection:
        room_ids = await rooms.unfinished_seats_of(connection, user.id)
    started = []
    for room_id in room_ids:
        try:
            await joining.leave(ctx, user, room_id)
        except Refusal:
            started.append(room_id)
    return started
