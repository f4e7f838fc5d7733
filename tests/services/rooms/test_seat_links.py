import pytest

from app.services.gameplay import moves
from app.services.rooms import joining, seat_links, viewing
from app.services.users import sessions
from tests.support.refusals import refused
from tests.support.results import players, seated
from tests.support.sites import guest, look, open_room, other_device, outcomes, started_room


async def on_phone(ctx, table, token):
    phone = await guest(ctx)
    await seat_links.follow(ctx, phone, table.id, token)
    return phone


async def test_a_private_link_opens_its_seat_on_another_device_and_nothing_else(ctx, new_ctx):
    table, elsewhere = await started_room(ctx), await open_room(ctx, 1)
    await joining.join(ctx, table.users[0], elsewhere.id)
    token = await seat_links.issue(ctx, table.users[0], table.id)
    phone = await on_phone(ctx, table, token)
    assert (await moves.play(new_ctx(), phone, table.id, 1, ["sail 0 1"])).my_seat == 0
    assert (await viewing.get_view(ctx, phone, elsewhere.id)).my_seat is None
    with refused("link_invalid"):
        await seat_links.follow(ctx, phone, elsewhere.id, token)
    with refused("link_to_other_seat"):
        await seat_links.follow(ctx, table.users[1], table.id, token)


async def test_a_reissued_link_shuts_out_the_old_one_in_sight_of_all(ctx, new_ctx):
    room_id, (ada, ben) = table = await started_room(ctx)
    old, other = await seat_links.issue(ctx, ben, room_id), new_ctx()
    thief = await on_phone(other, table, old)
    with refused("not_host"):
        await seat_links.reissue(ctx, ben, room_id, ada.id)
    _, new = await seat_links.reissue(ctx, ada, room_id, ben.id)
    with refused("not_seated"):
        await moves.resign(other, thief, room_id)
    with refused("link_invalid"):
        await on_phone(other, table, old)
    assert (await viewing.get_view(other, await on_phone(ctx, table, new), room_id)).my_seat == 1
    entry = next((await look(other, table)).log())
    assert (entry.seat, type(entry.events[0]).__name__) == (1, "LinkReissued")


async def test_a_link_dies_with_its_seat(ctx):
    room_id, (_, ben) = table = await open_room(ctx)
    token = await seat_links.issue(ctx, ben, room_id)
    await joining.leave(ctx, ben, room_id)
    await joining.join(ctx, ben, room_id)
    with refused("link_invalid"):
        await on_phone(ctx, table, token)


async def test_a_seat_has_only_so_many_links_and_devices(ctx, monkeypatch):
    monkeypatch.setattr(seat_links, "MAX_LINKS_PER_SEAT", 2)
    monkeypatch.setattr(seat_links, "MAX_DEVICES_PER_SEAT", 1)
    table = await open_room(ctx)
    oldest, older, newest = [await seat_links.issue(ctx, table.users[0], table.id) for _ in range(3)]
    with refused("link_invalid"):
        await on_phone(ctx, table, oldest)
    await on_phone(ctx, table, older)
    with refused("too_many_devices"):
        await on_phone(ctx, table, newest)


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
async def test_a_device_that_is_shut_out_in_one_process_plays_in_no_other(ctx, new_ctx):
    table, other = await seated(ctx, await players(ctx, "Ada", "Ben"), "murano"), new_ctx()
    phone = await other_device(other, table, 0)

    await sessions.sign_out_everywhere(ctx, table.users[0])

    assert await outcomes(moves.resign(other, phone, table.id)) == await outcomes(moves.resign(ctx, phone, table.id))
    assert not (await look(ctx, table)).resigned
