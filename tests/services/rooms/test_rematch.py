import asyncio

from app.services.gameplay import moves
from app.services.rooms import joining, lobby, rematch, room_setup, viewing
from tests.support.refusals import refused
from tests.support.sites import PATIENCE, guest, other_device, room_with_bots, started_room


async def finished_room(site, seated=2, **choices):
    table = await started_room(site, seated, **choices)
    for user in table.users[1:]:
        await moves.resign(site, user, table.id)
    return table


async def test_a_rematch_is_for_the_players_of_a_finished_game(site):
    table = await started_room(site)
    with refused("still_playing"):
        await rematch.request(site, table.users[0], table.id)
    await moves.resign(site, table.users[0], table.id)
    with refused("not_seated"):
        await rematch.request(site, await guest(site), table.id)


async def test_two_who_ask_at_once_meet_in_one_unlisted_room(site, new_site):
    table = await finished_room(site, variant="preview", public=True)
    ada, ben = table.users
    first, second = await asyncio.gather(
        rematch.request(site, ada, table.id), rematch.request(new_site(), ben, table.id)
    )
    room = (await viewing.get_view(site, None, first.room.id)).room
    assert (second.room.id, sorted(room.names)) == (room.id, ["Ada", "Ben"])
    assert (room.setup.variant, room.public) == ("preview", False)
    assert [len((await lobby.list_rooms(site, of=user)).items) for user in table.users] == [2, 2]


async def test_an_abandoned_rematch_is_replaced(site):
    table = await finished_room(site)
    abandoned = (await rematch.request(site, table.users[0], table.id)).room.id
    await joining.leave(site, table.users[0], abandoned)
    views = await asyncio.gather(*(rematch.request(site, user, table.id) for user in table.users))
    assert views[0].room.id == views[1].room.id != abandoned


async def test_a_rematch_that_is_full_or_has_started_says_so_to_the_latecomer(site):
    table = await finished_room(site)
    ada, ben = table.users
    room_id = (await rematch.request(site, ada, table.id)).room.id
    await joining.join(site, await guest(site), room_id)
    with refused("rematch_taken"):
        await rematch.request(site, ben, table.id)
    await room_setup.start(site, ada, room_id)
    with refused("rematch_taken"):
        await rematch.request(site, ben, table.id)
    assert (await rematch.request(site, ada, table.id)).room.id == room_id


async def test_one_person_on_two_devices_leaves_the_rival_a_seat(site):
    table = await finished_room(site)
    await rematch.request(site, await other_device(site, table, 0), table.id)
    with refused("seated_elsewhere"):
        await rematch.request(site, table.users[0], table.id)
    assert (await rematch.request(site, table.users[1], table.id)).room.names == ("Ada", "Ben")


async def test_a_double_click_starts_one_rematch_against_the_same_bot(site, monkeypatch):
    table = await room_with_bots(site, "hard")
    await moves.resign(site, table.users[0], table.id)
    start, both = room_setup.start, asyncio.Barrier(2)

    async def start_together(*arguments):
        await asyncio.wait_for(both.wait(), PATIENCE)
        return await start(*arguments)

    monkeypatch.setattr(room_setup, "start", start_together)
    views = await asyncio.gather(*(rematch.request(site, table.users[0], table.id) for _ in range(2)))
    assert {(view.room.id, view.status, view.room.seats[1].user.bot) for view in views} == {
        (views[0].room.id, "playing", "hard")
    }
