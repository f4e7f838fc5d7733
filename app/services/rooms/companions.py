"""Pass and play: seating companions, who share the device of the user who seats them."""

from collections.abc import Sequence
from dataclasses import replace

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room, Seat, User
from app.services.errors import CommonReason
from app.services.rooms import room_setup
from app.services.rooms.permissions import require_open, require_seat
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.runtime.room_view import RoomView
from app.services.text import clean_player_name
from app.services.tokens import new_id


async def create_room(ctx: AppContext, host: User, choices: RoomChoices, names: Sequence[str]) -> RoomView:
    return await room_setup.create(ctx, host, choices, [_new_companion(host, name) for name in names])


async def add(ctx: AppContext, user: User, room_id: str, name: str) -> RoomView:
    """Any seated player may add one, as they could send the room's link to anyone."""
    ctx.limits.spend(Rate.COMPANIONS_PER_USER, user.id)

    def decide(room: Room, _: GameSession | None) -> RoomChange:
        require_open(room)
        owner = room.seats[require_seat(room, user)].user
        if room.is_full:
            raise Conflict(CommonReason.ROOM_FULL)
        if room.rated:
            raise Conflict(CommonReason.RATED_HAS_NO_COMPANIONS)
        if owner.companion_of:
            raise Conflict(CommonReason.COMPANION_SEATS_NOBODY)
        seats = (*room.seats, Seat(_new_companion(owner, name)))
        return room_setup.start_if_ready(ctx, replace(room, seats=seats))

    return (await commit(ctx, room_id, decide)).view(user)


def brought_along(room: Room, user: User) -> list[User]:
    """The companions who follow the user from this room to its rematch."""
    played = [room.seats[seat].user for seat in room.seats_of(user.id)[1:]]
    # A device that came by a private link sits in the rematch as itself, so it needs companions of its own.
    return [
        each if each.companion_of == user.id else replace(each, id=new_id(), companion_of=user.id) for each in played
    ]


def _new_companion(owner: User, name: str) -> User:
    return User(new_id(), clean_player_name(name), companion_of=owner.id)
