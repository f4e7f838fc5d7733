"""Who may do what in a room, and when."""

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room, Status, User
from app.services.errors import CommonReason, Forbidden, NotFound
from app.services.runtime.room_view import host_seat


def devices_of(room: Room, user_id: str) -> frozenset[str]:
    """All the users that are one person here: a seat's owner, and those who came by its private link."""
    seat = room.seat_of(user_id)
    return frozenset({user_id}) if seat is None else room.seats[seat].linked | {room.seats[seat].user.id}


def require_seat(room: Room, user: User | None) -> int:
    seat = room.seat_of(user.id if user else None)
    if seat is None:
        raise Forbidden(CommonReason.NOT_SEATED)
    return seat


def require_host(room: Room, session: GameSession | None, user: User) -> None:
    seat = room.seat_of(user.id)
    if seat is None or seat != host_seat(room, session.match.resigned if session else frozenset()):
        raise Forbidden(CommonReason.NOT_HOST)


def require_player(room: Room, player_id: str) -> int:
    seat = room.seat_of(player_id)
    if seat is None:
        raise NotFound(CommonReason.NO_SUCH_PLAYER)
    return seat


def require_open(room: Room) -> None:
    if room.status is not Status.OPEN:
        raise Conflict(CommonReason.ROOM_CLOSED if room.status is Status.ABANDONED else CommonReason.ALREADY_STARTED)


def require_started(session: GameSession | None) -> GameSession:
    if session is None:
        raise Conflict(CommonReason.NOT_STARTED)
    return session
