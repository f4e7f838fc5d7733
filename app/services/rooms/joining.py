"""Who may join a room, and leaving it or freeing a seat before the game starts."""

from collections.abc import Collection
from dataclasses import replace

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room, Seat, Status, User
from app.services.errors import CommonReason
from app.services.rooms.permissions import require_host, require_open, require_player, require_seat
from app.services.rooms.room_setup import start_if_ready
from app.services.runtime.commit import Decision, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView


async def join(ctx: AppContext, user: User, room_id: str, devices: Collection[str] = ()) -> RoomView:
    """Seats the user. `devices` are the same player's other user ids; a player gets at most one seat."""

    def decide(room: Room, _: GameSession | None) -> Decision:
        if room.seat_of(user.id) is not None:
            return Decision()
        if any(room.seat_of(device) is not None for device in devices):
            raise Conflict(CommonReason.SEATED_ELSEWHERE)
        require_open(room)
        if room.is_full:
            raise Conflict(CommonReason.ROOM_FULL)
        return start_if_ready(ctx, replace(room, seats=(*room.seats, Seat(user))))

    return (await commit(ctx, room_id, decide)).view(user)


async def leave(ctx: AppContext, user: User, room_id: str) -> RoomView:
    def decide(room: Room, session: GameSession | None) -> Decision:
        seat = require_seat(room, user)
        if session is not None:
            raise Conflict(CommonReason.RESIGN_TO_LEAVE)
        return Decision(room=_without_seat(room, seat))

    return (await commit(ctx, room_id, decide)).view(user)


async def free_seat(ctx: AppContext, host: User, room_id: str, player_id: str) -> RoomView:
    def decide(room: Room, session: GameSession | None) -> Decision:
        require_host(room, session, host)
        require_open(room)
        return Decision(room=_without_seat(room, require_player(room, player_id)))

    return (await commit(ctx, room_id, decide)).view(host)


def _without_seat(room: Room, number: int) -> Room:
    seats = room.seats[:number] + room.seats[number + 1 :]
    human_ids = [seat.user.id for seat in seats if not seat.user.bot]
    if not human_ids:
        return replace(room, seats=(), status=Status.ABANDONED)
    return replace(room, seats=seats, host_id=room.host_id if room.host_id in human_ids else human_ids[0])
