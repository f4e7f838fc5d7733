"""Who is looking at a room, and for which seats."""

from typing import NamedTuple

from app.domain.room import Room, User


class Viewer(NamedTuple):
    # The seats that this device may play: none for a spectator, and several on a device that is passed round.
    seats: tuple[int, ...]
    # The seat whose secrets the device is shown, and for which it acts now.
    seat: int | None

    @staticmethod
    def of(room: Room, user: User | None, chosen_seat: int | None = None) -> "Viewer":
        """A user with several seats is shown no secrets until one of those seats is chosen."""
        seats = room.seats_of(user.id) if user else ()
        return Viewer(seats, seats[0] if len(seats) == 1 else chosen_seat if chosen_seat in seats else None)

    @staticmethod
    def at(seat: int | None) -> "Viewer":
        """For a caller that has checked the right to see this seat."""
        return SPECTATOR if seat is None else Viewer((seat,), seat)


SPECTATOR = Viewer((), None)
