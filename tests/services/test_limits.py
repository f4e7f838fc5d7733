from contextlib import ExitStack

from app.services import limits, rooms
from app.services.errors import TooMany
from app.services.limits import Limits, Rate
from app.services.rooms import RoomChoices
from tests.support.refusals import refused
from tests.support.sites import open_room


def test_a_caller_past_a_rate_waits_for_the_next_window_and_others_do_not():
    now = 0
    counted = Limits(True, clock=lambda: now)
    for now in (0, 600):
        for _ in range(100):
            counted.spend(Rate.ROOMS_A_USER, "ada")
        now += 590
        with refused("too_fast", TooMany) as caught:
            counted.spend(Rate.ROOMS_A_USER, "ada")
        assert caught.value.facts == {"seconds": 10}
        counted.spend(Rate.ROOMS_A_USER, "ben")


def test_closed_sockets_make_room_for_new_ones():
    counted = Limits(True)
    for _ in range(2):
        with ExitStack() as sockets:
            for _ in range(limits.SOCKETS_AN_ADDRESS):
                sockets.enter_context(counted.socket("home"))
            sockets.enter_context(counted.socket("elsewhere"))
            with refused("too_many_sockets"):
                sockets.enter_context(counted.socket("home"))


async def test_only_rooms_that_have_not_started_count_against_a_player(site, monkeypatch):
    monkeypatch.setattr(rooms, "OPEN_ROOMS_A_USER", 1)
    room_id, (ada, _) = await open_room(site)
    with refused("too_many_rooms"):
        await rooms.create(site, ada, RoomChoices("murano", 2))
    await rooms.start(site, ada, room_id)
    assert (await rooms.create(site, ada, RoomChoices("murano", 2))).is_host
