"""A room: who sits where, and which game they play."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from app.domain.errors import translatable
from app.domain.game import Setup
from app.domain.game_clock import TimeControl
from app.domain.pace import Pace, pace_of

# Replaces the name and the messages of a deleted user.
DELETED = translatable("[deleted]")


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Lift(NamedTuple):
    """A seat lifted the curtain of a shared device when the game's log stood at `seq`."""

    seat: int
    seq: int


@dataclass(frozen=True, slots=True)
class User:
    id: str
    name: str
    # A bot's level; None for a human.
    bot: str | None = None
    # False for a guest.
    account: bool = False
    # Set only on the requesting user, not on the users in a room's seats.
    admin: bool = False
    # For a companion, who has no session: the id of the user whose device they share.
    companion_of: str | None = None
    # Set only on the requesting user. See `curtain.py`.
    lift: Lift | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Seat:
    user: User
    # Users who opened this seat's private link: the same player on other devices.
    linked: frozenset[str] = frozenset()
    link_reissued: bool = False
    # The terms that the player last agreed to, if the host has changed them since. See `terms.py`.
    agreed_terms: str | None = None


@dataclass(frozen=True, slots=True)
class DefaultTitle:
    """What the title of a room without a name says. By default it names the host."""

    # The host has left.
    closed: bool = False
    # The number of bots, if they are the host's only opponents.
    bots: int = 0


@dataclass(frozen=True)
class Room:
    id: str
    name: str
    setup: Setup
    public: bool
    host_id: str
    created_at: datetime
    seats: tuple[Seat, ...]
    status: Status = Status.OPEN
    # Grows with each change, for compare-and-set.
    version: int = 1
    # The chat's own counter: a new message leaves the version alone.
    message_count: int = 0
    rematch_id: str | None = None
    rated: bool = False
    turn_seconds: int | None = None
    # Start the game automatically when the room is full.
    auto_start: bool = False
    time_control: TimeControl | None = None
    # The game goes on from a position of another game, whose moves its log begins with.
    forked: bool = False
    tournament_id: str | None = None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.user.name for seat in self.seats)

    @cached_property
    def bot_seats(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.user.bot)

    @cached_property
    def human_seats(self) -> frozenset[int]:
        return frozenset(range(len(self.seats))) - self.bot_seats

    @cached_property
    def companion_seats(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.user.companion_of)

    @property
    def is_one_device(self) -> bool:
        """All humans play on one device, alone or by passing it round."""
        return len(self.human_seats - self.companion_seats) == 1

    @property
    def guests(self) -> list[User]:
        return [seat.user for seat in self.seats if not (seat.user.account or seat.user.bot)]

    @property
    def unagreed_seats(self) -> list[int]:
        """The seats whose players have yet to agree to changed terms."""
        return [number for number, seat in enumerate(self.seats) if seat.agreed_terms is not None]

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.setup.seats

    @property
    def pace(self) -> Pace:
        return pace_of(self.turn_seconds, self.time_control is not None)

    def host_seat(self, resigned: Collection[int] = ()) -> int | None:
        """Returns the host's seat. If the host has resigned, the first human who has not takes over."""
        seat = self.seat_of(self.host_id)
        return min(self.human_seats.difference(resigned), default=None) if seat in resigned else seat

    def seats_of(self, user_id: str) -> tuple[int, ...]:
        """The seat that the user owns or reaches by a private link, and then those of its player's companions.

        To ask who is looking, use `Viewer`.
        """
        return self._seat_numbers.get(user_id, ())

    def users_at(self, seat: int) -> list[str]:
        """The ids of all users whose devices play this seat."""
        owner = self.seats[seat].user
        found = sorted(
            user_id for user_id, seats in self._seat_numbers.items() if seat in seats and user_id != owner.id
        )
        return found if owner.companion_of else [owner.id, *found]

    def sharing(self, seats: Iterable[int]) -> frozenset[int]:
        """These seats, and all that share a device with one of them."""
        owners = (self.seats[seat].user for seat in seats)
        return frozenset(
            seat for each in owners for user_id in (each.id, each.companion_of or "") for seat in self.seats_of(user_id)
        )

    @property
    def default_title(self) -> DefaultTitle:
        if self.seat_of(self.host_id) is None:
            return DefaultTitle(closed=True)
        return DefaultTitle(bots=len(self.bot_seats) if len(self.bot_seats) == self.setup.seats - 1 else 0)

    def with_seat(self, number: int, seat: Seat) -> "Room":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def seat_of(self, user_id: str) -> int | None:
        """The first of `seats_of`."""
        seats = self.seats_of(user_id)
        return seats[0] if seats else None

    @cached_property
    def _seat_numbers(self) -> Mapping[str, tuple[int, ...]]:
        numbers: dict[str, tuple[int, ...]] = {}
        for number, seat in enumerate(self.seats):
            for user_id in (seat.user.id, *seat.linked):
                numbers[user_id] = (*numbers.get(user_id, ()), number)
        for number, seat in enumerate(self.seats):
            for own in numbers.get(seat.user.companion_of or "", ())[:1]:
                for user_id in (self.seats[own].user.id, *self.seats[own].linked):
                    numbers[user_id] = (*numbers[user_id], number)
        return numbers
