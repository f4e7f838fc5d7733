"""A room as one viewer may see it. No other game state leaves the services."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from app.domain.clock import Clock
from app.domain.game_session import GameSession
from app.domain.history import HistoryEntry, newest_first
from app.domain.match import Position
from app.domain.result import Result
from app.domain.room import Room, Status
from app.domain.seat_control import SeatControl, SeatStatus, closes_at, inactive_seats, seat_control_of, voter_of
from app.domain.table_status import TableStatus
from app.domain.viewer import SPECTATOR, Viewer


class Presence(NamedTuple):
    """Who has the room open."""

    seats: frozenset[int] = frozenset()
    # Spectators: the first of their names, and the count of all others, with or without a name.
    spectators: tuple[str, ...] = ()
    nameless: int = 0


_NOBODY = Presence()
_DEFAULT_TABLE_STATUS = TableStatus()
_NO_CLOCK = Clock(None, ())


class RoomView:
    """What most regions ask for is an attribute, because each move makes a view for each socket."""

    def __init__(
        self,
        room: Room,
        session: GameSession | None,
        viewer: Viewer,
        presence: Presence = _NOBODY,
        past: bool = False,
        control: SeatControl | None = None,
    ) -> None:
        self.room = room
        self.viewer = viewer
        self.my_seat = viewer.seat
        self.presence = presence
        # True for a position from the history, where nothing can be played.
        self.past = past
        self._session = session
        self.control = control or seat_control_of(room, session)
        self.status = self.control.status
        self.resigned = self.control.resigned
        # The seats that a human has to play now.
        self.awaited = self.control.awaited
        self.my_turn = self.my_seat in self.awaited and not past
        self.started = session is not None
        self.seq = 0 if session is None else session.seq
        self.table_status = _DEFAULT_TABLE_STATUS if session is None else session.table_status

    def as_spectator(self) -> "RoomView":
        return RoomView(self.room, self._session, SPECTATOR, self.presence, self.past, self.control)

    @property
    def online(self) -> frozenset[int]:
        return self.presence.seats

    @property
    def is_solo(self) -> bool:
        """The viewer is the only human with a seat."""
        return self.my_seat is not None and len(self.room.bot_seats) == len(self.room.seats) - 1

    @property
    def voter(self) -> int | None:
        return voter_of(self.viewer, self.control)

    @property
    def has_voted(self) -> bool:
        return self.voter in self.room.sharing(self.table_status.votes)

    @property
    def my_status(self) -> SeatStatus | None:
        return None if self.my_seat is None else self.control.status_of(self.my_seat)

    @property
    def clock(self) -> Clock:
        return _NO_CLOCK if self._session is None else self._session.clock

    @property
    def out_of_time(self) -> frozenset[int]:
        """The seats in `resigned` whose game clock ran out."""
        return self._session.out_of_time if self._session is not None else frozenset()

    @property
    def server_played(self) -> frozenset[int]:
        """Human seats that the server is playing now."""
        return self.control.server_played - self.room.bot_seats

    @property
    def closes_at(self) -> float | None:
        return None if self._session is None else closes_at(self._session, self.control)

    def holiday_left(self, now: float) -> float:
        """The seconds until the viewer's holiday ends, or 0."""
        if self.my_seat is None or self.status is not Status.PLAYING:
            return 0
        return self.clock.holiday_left(self.my_seat, now)

    def inactive_seats(self, now: float) -> list[int]:
        """Returns the seats that this viewer may hand to a bot."""
        if self._session is None or self.voter not in self.control.present:
            return []
        return [seat for seat in inactive_seats(self._session, self.control, now) if seat not in self.viewer.seats]

    @property
    def host_seat(self) -> int | None:
        return self.room.host_seat(self.resigned)

    @property
    def is_host(self) -> bool:
        return self.host_seat in self.viewer.seats

    @property
    def result(self) -> Result | None:
        return None if self._session is None else self._session.result

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats to move by the rules alone: empty only before the start and once the game is scored."""
        return () if self._session is None else self._session.match.to_move

    @property
    def can_undo(self) -> bool:
        if self._session is None or self.my_seat is None or self.control.halted or self._session.is_over:
            return False
        return self._session.can_undo(self.my_seat) and self.my_status is SeatStatus.ACTIVE

    def game_view(self) -> Any:
        return None if self._session is None else self._session.match.view(self.my_seat)

    def position(self) -> Position | None:
        if self._session is None:
            return None
        mine = [seat for seat in self.awaited if seat == self.my_seat]
        position = self._session.match.position(*mine, left_to_bot=self._session.left_to_bot)
        return position._replace(to_move=self.control.to_move)

    @property
    def latest(self) -> HistoryEntry | None:
        """The first entry of `log`."""
        history = self._session and self._session.history
        return history.seen_by(self.my_seat) if history else None

    def log(self) -> Iterator[HistoryEntry]:
        """Newest first."""
        return newest_first(self._session and self._session.history, self.my_seat)
