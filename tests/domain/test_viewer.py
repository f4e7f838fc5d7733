from dataclasses import replace
from datetime import UTC, datetime

from app.domain.game import Setup
from app.domain.room import Lift, Room, Seat, Status, User
from app.domain.viewer import SPECTATOR, Viewer

TABLET, BEN = User("tablet", "Ada"), User("ben", "Ben")
SEATS = (Seat(TABLET), Seat(BEN), Seat(User("cleo", "Cleo"), linked=frozenset({TABLET.id})))
OPEN_ROOM = Room("id", "", Setup("murano", 1, "lagoon", "standard", 3), False, BEN.id, datetime.now(UTC), SEATS)
ROOM = replace(OPEN_ROOM, status=Status.PLAYING)


def lifting(user, seat):
    return replace(user, lift=Lift(seat=seat, seq=1))


def test_someone_without_a_seat_is_a_spectator_whichever_seat_they_ask_for():
    assert Viewer.of(ROOM, None) == Viewer.of(ROOM, lifting(User("dora", "Dora"), 1)) == SPECTATOR


def test_a_player_with_one_seat_always_sees_that_one():
    assert Viewer.of(ROOM, BEN) == Viewer.of(ROOM, lifting(BEN, 0)) == Viewer((1,), 1)


def test_a_device_with_several_seats_sees_only_one_that_it_chose_among_its_own():
    assert [Viewer.of(ROOM, lifting(TABLET, chosen)).seat for chosen in (0, 1, 2)] == [0, None, 2]
    assert Viewer.of(ROOM, TABLET) == Viewer((0, 2), None)
