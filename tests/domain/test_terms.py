from dataclasses import dataclass, replace
from datetime import UTC, datetime

import pytest

from app.domain import terms
from app.domain.catalogue import game_named, new_setup
from app.domain.room import Room, Seat, User

SEATS = (Seat(User("a", "Ada")), Seat(User("b", "Ben")), Seat(User("c", "Cigno", bot="easy")))
ROOM = Room("r", "", new_setup("serenissima", 3), False, "a", datetime.now(UTC), SEATS)


def asked(before=ROOM, **changes):
    return terms.with_consent_asked(before, replace(before, **changes), author=0)


@pytest.mark.parametrize(
    "change",
    [{"rated": True}, {"turn_seconds": 60}, {"public": True}]
    + [{"setup": replace(ROOM.setup, **each)} for each in ({"seats": 4}, {"rules": 9}, {"options": {"house": 1}})],
)
def test_a_changed_term_is_put_to_every_other_person(change):
    assert asked(**change).unagreed_seats == [1]


def test_a_name_an_automatic_start_or_a_spelled_out_default_asks_nobody():
    offered = game_named("serenissima").option_choices(ROOM.setup.edition, 3)
    setup = replace(ROOM.setup, options={name: choices[0] for name, choices in offered.items()})
    assert asked(name="Friday", auto_start=True, setup=setup).unagreed_seats == []


def test_changes_add_up_and_going_back_needs_no_consent():
    twice = asked(asked(rated=True), turn_seconds=60)
    assert terms.changes_for(twice, 1) == {"rated": (False, True), "turn_seconds": (None, 60)}
    assert asked(twice, rated=False, turn_seconds=None).unagreed_seats == []


def test_a_setting_that_is_added_to_rooms_is_a_term():
    @dataclass(frozen=True)
    class RoomWithClock(Room):
        game_seconds: int = 600

    room = RoomWithClock("r", "", ROOM.setup, False, "a", ROOM.created_at, SEATS)
    assert terms.changes_for(asked(room, game_seconds=60), 1) == {"game_seconds": (600, 60)}
