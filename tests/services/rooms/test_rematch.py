import asyncio

import pytest

from app.services.gameplay import moves
from app.services.rooms import joining, lobby, rematch, room_setup, viewing
from tests.support.refusals import refused
from tests.support.sites import PATIENCE, guest, other_device, room_with_bots, started_room


async def finished_room(ctx, seated=2, **choices):
    table = await started_room(ctx, seated, **choices)
    for user in table.users[1:]:
        await moves.resign(ctx, user, table.id)
    return table


async def test_a_rematch_is_for_the_players_of_a_finished_game(ctx):
    table = await started_room(ctx)
    with refused("still_playing"):
        await rematch.request(ctx, table.users[0], table.id)
    await moves.resign(ctx, table.users[0], table.id)
    with refused("not_seated"):
        await rematch.request(ctx, await guest(ctx), table.id)


@pytest.mark.concurrency
async def test_two_who_ask_at_once_meet_in_one_unlisted_room(ctx, new_ctx):
    table = await finished_room(ctx, variant="preview", public=True)
    ada, ben = table.users
    first, second = await asyncio.gather(rematch.request(ctx, ada, table.id), rematch.request(new_ctx(), ben, table.id))
    room = (await viewing.get_view(ctx, None, first.room.id)).room
    assert (second.room.id, sorted(room.names)) == (room.id, ["Ada", "Ben"])
    assert (room.setup.variant, room.public) == ("preview", False)
    assert [len((await lobby.list_rooms(ctx, of=user)).items) for user in table.users] == [2, 2]


async def test_an_abandoned_rematch_is_replaced(ctx):
    table = await finished_room(ctx)
    abandoned = (await rematch.request(ctx, table.users[0], table.id)).room.id
    await joining.leave(ctx, table.users[0], abandoned)
    views = await asyncio.gather(*(rematch.request(ctx, user, table.id) for user in table.users))
    assert views[0].room.id == views[1].room.id != abandoned


async def test_a_rematch_that_is_full_or_has_started_says_so_to_the_latecomer(ctx):
    table = await finished_room(ctx)
    ada, ben = table.users
    room_id = (await rematch.request(ctx, ada, table.id)).room.id
    await joining.join(ctx, await guest(ctx), room_id)
    with refused("rematch_taken"):
        await rematch.request(ctx, ben, table.id)
    await room_setup.start(ctx, ada, room_id)
    with refused("rematch_taken"):
        await rematch.request(ctx, ben, table.id)
    assert (await rematch.request(ctx, ada, table.id)).room.id == room_id


async def test_one_person_on_two_devices_leaves_the_rival_a_seat(ctx):
    table = await finished_room(ctx)
    await rematch.request(ctx, await other_device(ctx, table, 0), table.id)
    with refused("seated_elsewhere"):
        await rematch.request(ctx, table.users[0], table.id)
    assert (await rematch.request(ctx, table.users[1], table.id)).room.names == ("Ada", "Ben")


@pytest.mark.concurrency
async def test_a_double_click_starts_one_rematch_against_the_same_bot(ctx, monkeypatch):
    table = await room_with_bots(ctx, "hard")
    await moves.resign(ctx, table.users[0], table.id)
    start, both = room_setup.start, asyncio.Barrier(2)

    async def start_together(*arguments):
        await asyncio.wait_for(both.wait(), PATIENCE)
        return await start(*arguments)

    monkeypatch.setattr(room_setup, "start", start_together)
    views = await asyncio.gather(*(rematch.request(ctx, table.users[0], table.id) for _ in range(2)))
    assert {(view.room.id, view.status, view.room.seats[1].user.bot) for view in views} == {
        (views[0].room.id, "playing", "hard")
    }
