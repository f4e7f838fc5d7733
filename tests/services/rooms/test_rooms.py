import asyncio
import random

import pytest
from sqlalchemy import select

from app.services.rooms import joining, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.tokens import new_token
from app.services.users import guests
from app.storage.tables import users
from tests.support.refusals import refused
from tests.support.sites import guest, look, open_room, outcomes, started_room


async def test_joining_takes_the_next_seat_once_until_the_room_is_full(ctx):
    table = await open_room(ctx)
    again = await joining.join(ctx, table.users[1], table.id)
    assert (again.room.names, again.my_seat, again.host_seat) == (("Ada", "Ben"), 1, 0)
    with refused("room_full"):
        await joining.join(ctx, await guest(ctx), table.id)


async def test_when_the_host_leaves_another_takes_over_and_the_last_one_closes_the_room(ctx, new_ctx):
    room_id, (ada, ben) = await open_room(ctx)
    await joining.leave(ctx, ada, room_id)
    assert (await viewing.get_view(new_ctx(), ben, room_id)).is_host
    assert (await joining.leave(ctx, ben, room_id)).status == "abandoned"
    with refused("room_closed"):
        await joining.join(new_ctx(), ada, room_id)


async def test_only_the_host_starts_frees_a_seat_or_changes_the_settings(ctx):
    room_id, (ada, ben) = await open_room(ctx)
    for user in (ben, await guest(ctx)):
        assert (
            await outcomes(
                room_setup.start(ctx, user, room_id),
                joining.free_seat(ctx, user, room_id, ada.id),
                room_setup.change_choices(ctx, user, room_id, RoomChoices("murano", 3)),
            )
            == ["not_host"] * 3
        )


async def test_the_host_frees_a_seat(ctx):
    room_id, (ada, ben, _) = await open_room(ctx, 3)
    assert (await joining.free_seat(ctx, ada, room_id, ben.id)).room.names == ("Ada", "Cy")
    with refused("no_such_player"):
        await joining.free_seat(ctx, ada, room_id, ben.id)


async def test_the_host_changes_the_settings_but_cannot_squeeze_anyone_out(ctx, new_ctx):
    table = await open_room(ctx, 3)
    await room_setup.change_choices(
        ctx, table.users[0], table.id, RoomChoices("murano", 4, " Friday ", "preview", True)
    )
    room = (await look(new_ctx(), table)).room
    assert (room.name, room.setup.seats, room.setup.variant, room.public) == ("Friday", 4, "preview", True)
    with refused("seats_taken"):
        await room_setup.change_choices(ctx, table.users[0], table.id, RoomChoices("murano", 2))


async def test_a_game_starts_with_fewer_players_but_not_alone(ctx, new_ctx):
    table = await open_room(ctx, 1, seats=4)
    with refused("too_few_players"):
        await room_setup.start(ctx, table.users[0], table.id)
    await joining.join(ctx, await guest(ctx), table.id)
    await room_setup.start(ctx, table.users[0], table.id)
    view = await look(new_ctx(), table)
    assert (view.status, view.position().scores, len(view.game_view().table.lands)) == ("playing", (5, 5), 5)


async def test_the_start_shuffles_the_seats_and_keeps_the_host(ctx, new_ctx):
    table = await open_room(ctx, 4)
    await room_setup.start(new_ctx(chance=random.Random(1)), table.users[0], table.id)
    view = await look(ctx, table, 0)
    assert view.room.names != ("Ada", "Ben", "Cy", "Di")
    assert (sorted(view.room.names), view.room.names[view.my_seat], view.is_host) == (
        ["Ada", "Ben", "Cy", "Di"],
        "Ada",
        True,
    )


async def test_a_started_room_keeps_its_players_and_settings(ctx):
    room_id, (ada, ben) = await started_room(ctx, seats=3)
    assert await outcomes(
        room_setup.start(ctx, ada, room_id),
        joining.join(ctx, await guest(ctx), room_id),
        joining.free_seat(ctx, ada, room_id, ben.id),
        room_setup.change_choices(ctx, ada, room_id, RoomChoices("murano", 3)),
        joining.leave(ctx, ben, room_id),
    ) == ["already_started"] * 4 + ["resign_to_leave"]


async def test_a_new_name_shows_at_every_table(ctx, new_ctx):
    table, other = await started_room(ctx), new_ctx()
    await look(other, table)
    await guests.rename(ctx, table.users[1], "Benedetta")
    assert ctx.rooms.peek(table.id).room.names == (await look(other, table)).room.names == ("Ada", "Benedetta")


@pytest.mark.concurrency
async def test_a_double_click_makes_one_guest_whose_token_is_not_stored(ctx):
    token = new_token()
    first, second = await asyncio.gather(*(guests.create_guest(ctx, "Ada", token, "") for _ in range(2)))
    assert first == second == await guests.user_by_token(ctx, token)
    async with ctx.database.read() as connection:
        assert len((await connection.execute(select(users.users))).all()) == 1
        assert token not in str((await connection.execute(select(users.sessions))).all())
