import pytest

from app.services.gameplay import moves
from app.services.rooms import joining, seat_links, viewing
from app.services.users import sessions
from tests.support.refusals import refused
from tests.support.results import players, seated
from tests.support.sites import guest, look, open_room, other_device, outcomes, started_room


async def on_phone(site, table, token):
    phone = await guest(site)
    await seat_links.follow(site, phone, table.id, token)
    return phone


async def test_a_private_link_opens_its_seat_on_another_device_and_nothing_else(site, new_site):
    table, elsewhere = await started_room(site), await open_room(site, 1)
    await joining.join(site, table.users[0], elsewhere.id)
    token = await seat_links.issue(site, table.users[0], table.id)
    phone = await on_phone(site, table, token)
    assert (await moves.play(new_site(), phone, table.id, 1, ["sail 0 1"])).my_seat == 0
    assert (await viewing.get_view(site, phone, elsewhere.id)).my_seat is None
    with refused("link_invalid"):
        await seat_links.follow(site, phone, elsewhere.id, token)
    with refused("link_to_other_seat"):
        await seat_links.follow(site, table.users[1], table.id, token)


async def test_a_reissued_link_shuts_out_the_old_one_in_sight_of_all(site, new_site):
    room_id, (ada, ben) = table = await started_room(site)
    old, other = await seat_links.issue(site, ben, room_id), new_site()
    thief = await on_phone(other, table, old)
    with refused("not_host"):
        await seat_links.reissue(site, ben, room_id, ada.id)
    _, new = await seat_links.reissue(site, ada, room_id, ben.id)
    with refused("not_seated"):
        await moves.resign(other, thief, room_id)
    with refused("link_invalid"):
        await on_phone(other, table, old)
    assert (await viewing.get_view(other, await on_phone(site, table, new), room_id)).my_seat == 1
    entry = next((await look(other, table)).log())
    assert (entry.seat, type(entry.events[0]).__name__) == (1, "LinkReissued")


async def test_a_link_dies_with_its_seat(site):
    room_id, (_, ben) = table = await open_room(site)
    token = await seat_links.issue(site, ben, room_id)
    await joining.leave(site, ben, room_id)
    await joining.join(site, ben, room_id)
    with refused("link_invalid"):
        await on_phone(site, table, token)


async def test_a_seat_has_only_so_many_links_and_devices(site, monkeypatch):
    monkeypatch.setattr(seat_links, "MAX_LINKS_PER_SEAT", 2)
    monkeypatch.setattr(seat_links, "MAX_DEVICES_PER_SEAT", 1)
    table = await open_room(site)
    oldest, older, newest = [await seat_links.issue(site, table.users[0], table.id) for _ in range(3)]
    with refused("link_invalid"):
        await on_phone(site, table, oldest)
    await on_phone(site, table, older)
    with refused("too_many_devices"):
        await on_phone(site, table, newest)


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
async def test_a_device_that_is_shut_out_in_one_process_plays_in_no_other(site, new_site):
    table, other = await seated(site, await players(site, "Ada", "Ben"), "murano"), new_site()
    phone = await other_device(other, table, 0)

    await sessions.sign_out_everywhere(site, table.users[0])

    assert await outcomes(moves.resign(other, phone, table.id)) == await outcomes(moves.resign(site, phone, table.id))
    assert not (await look(site, table)).resigned
