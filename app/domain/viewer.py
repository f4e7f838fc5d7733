"""Who is looking at a room, and for which seats."""

from typing import NamedTuple

from app.domain.room import Room, Status, User


class Viewer(NamedTuple):
    # The seats that this device may play: none for a spectator, and several on a device that is passed round.
    seats: tuple[int, ...]
    # The seat whose secrets the device is shown, and for which it acts now.
    seat: int | None

    @staticmethod
    def of(room: Room, user: User | None) -> "Viewer":
        """Once the game has started, a user with several seats acts for the one that last lifted the curtain."""
        if user is None or not (seats := room.seats_of(user.id)):
            return SPECTATOR
        if len(seats) == 1 or room.status is Status.OPEN:
            return Viewer(seats, seats[0])
        return Viewer(seats, user.lift.seat if user.lift and user.lift.seat in seats else None)

    @property
    def is_shared(self) -> bool:
        return len(self.seats) > 1

    @property
    def behind_curtain(self) -> bool:
        return self.seat is None and bool(self.seats)

    @staticmethod
    def at(seat: int | None) -> "Viewer":
        """For a caller that has checked the right to see this seat."""
        return SPECTATOR if seat is None else Viewer((seat,), seat)


SPECTATOR = Viewer((), None)
