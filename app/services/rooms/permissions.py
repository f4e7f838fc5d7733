"""Who may do what in a room, and when."""

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room, Status, User
from app.domain.seat_control import SeatStatus, seat_control_of
from app.domain.viewer import Viewer
from app.services.errors import CommonReason, Forbidden, NotFound

_REFUSALS = {
    SeatStatus.TIMED_OUT: CommonReason.TIME_OUT,
    SeatStatus.HELD_BY_BOT: CommonReason.SEAT_HELD,
    SeatStatus.RESIGNED: CommonReason.SEAT_RESIGNED,
}


def devices_of(room: Room, user_id: str) -> frozenset[str]:
    """Returns the user ids of one player in this room: the seat's owner and the devices that came by its link."""
    seat = room.seat_of(user_id)
    return frozenset({user_id}) if seat is None else room.seats[seat].linked | {room.seats[seat].user.id}


def require_seat(room: Room, user: User | None) -> int:
    """The seat for which the user acts. Before showing a seat's secrets, use `require_shown_seat`."""
    return require_shown_seat(Viewer.of(room, user))


def require_shown_seat(viewer: Viewer) -> int:
    if viewer.seat is None:
        raise Forbidden(CommonReason.CURTAIN_DOWN if viewer.seats else CommonReason.NOT_SEATED)
    return viewer.seat


def require_any_seat(room: Room, user: User | None) -> Viewer:
    """For what a shared device does for all its players, even while its curtain is down."""
    viewer = Viewer.of(room, user)
    if not viewer.seats:
        raise Forbidden(CommonReason.NOT_SEATED)
    return viewer


def require_may_act(room: Room, session: GameSession, seat: int, *also_when: SeatStatus) -> None:
    """Refuses a seat that is neither active nor has one of the given statuses."""
    status = seat_control_of(room, session).status_of(seat)
    if status is not SeatStatus.ACTIVE and status not in also_when:
        raise Conflict(CommonReason.SEAT_OUT_OF_TIME if seat in session.out_of_time else _REFUSALS[status])


def require_host(room: Room, session: GameSession | None, user: User) -> None:
    if room.host_seat(session.match.resigned if session else frozenset()) not in Viewer.of(room, user).seats:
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
