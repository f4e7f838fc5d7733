from datetime import UTC, datetime

from app.domain.game import Setup
from app.domain.room import Room, Seat, User
from app.domain.viewer import SPECTATOR, Viewer

TABLET, BEN = User("tablet", "Ada"), User("ben", "Ben")
SEATS = (Seat(TABLET), Seat(BEN), Seat(User("cleo", "Cleo"), linked=frozenset({TABLET.id})))
ROOM = Room("id", "", Setup("murano", 1, "lagoon", "standard", 3), False, BEN.id, datetime.now(UTC), SEATS)


def test_someone_without_a_seat_is_a_spectator_whichever_seat_they_ask_for():
    assert Viewer.of(ROOM, None, 1) == Viewer.of(ROOM, User("dora", "Dora"), 1) == SPECTATOR


def test_a_player_with_one_seat_always_sees_that_one():
    assert Viewer.of(ROOM, BEN) == Viewer.of(ROOM, BEN, 0) == Viewer((1,), 1)


def test_a_device_with_several_seats_sees_only_one_that_it_chose_among_its_own():
    assert [Viewer.of(ROOM, TABLET, chosen).seat for chosen in (None, 0, 1, 2)] == [None, 0, None, 2]
    assert Viewer.of(ROOM, TABLET).seats == (0, 2)
