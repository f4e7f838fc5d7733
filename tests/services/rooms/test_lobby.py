from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

from app.domain.pace import Pace
from app.services.gameplay import chat, moves
from app.services.rooms import joining, lobby, room_setup, seat_links
from app.services.rooms.lobby import LobbyFilter
from app.services.rooms.room_setup import RoomChoices
from tests.support.refusals import refused
from tests.support.sites import Table, guest, later, move, open_room, started_room, statements


async def listed(ctx, **query):
    return [(each.room.id, each.room.status, each.to_move) for each in (await lobby.list_rooms(ctx, **query)).items]


async def test_the_lobby_lists_public_rooms_and_my_list_has_mine(ctx):
    public, unlisted, closed = (
        await started_room(ctx, public=True),
        await open_room(ctx),
        await open_room(ctx, 1, public=True),
    )
    await joining.leave(ctx, closed.users[0], closed.id)
    await move(ctx, public, 0, "sail 0 1", "pass", "end")
    assert await listed(ctx) == [(public.id, "playing", (1,))]
    assert await listed(ctx, of=unlisted.users[1]) == [(unlisted.id, "open", ())]


async def test_a_finished_game_stays_finished_when_its_room_changes(ctx):
    table = await started_room(ctx, public=True)
    await moves.resign(ctx, table.users[1], table.id)
    await seat_links.reissue(ctx, table.users[0], table.id, table.users[1].id)
    assert await listed(ctx) == [(table.id, "finished", ())]


async def test_paging_gives_each_room_once_even_when_rooms_share_a_moment_or_new_ones_come(ctx):
    host, made = await guest(ctx), []
    for tick in (0, 1, 1, 1, 1, 2):
        ctx.now = lambda tick=tick: datetime(2030, 1, 1, microsecond=tick, tzinfo=UTC)
        made.append((tick, (await room_setup.create(ctx, host, RoomChoices("murano", 2, public=True))).room.id))
    pages = [await lobby.list_rooms(ctx, size=2)]
    ctx.now = lambda: datetime(2031, 1, 1, tzinfo=UTC)
    await open_room(ctx, 1, public=True)
    while pages[-1].next and len(pages) < 9:
        pages.append(await lobby.list_rooms(ctx, cursor=pages[-1].next, size=2))
    assert [each.room.id for page in pages for each in page.items] == [room_id for _, room_id in sorted(made)[::-1]]
    assert len(pages) == 3


async def test_a_made_up_cursor_is_refused_or_harmless(ctx):
    for cursor in ("x", "1-\0", "-1-a", "9" * 17 + "-a", "١-a", "1-a\n"):
        with refused("bad_cursor"):
            await lobby.list_rooms(ctx, cursor=cursor)
    assert await listed(ctx, cursor="9" * 16 + "-a") == []


async def test_a_change_costs_three_queries_for_all_readers_and_wakes_only_those_it_concerns(ctx):
    table, idle = await started_room(ctx, public=True), await guest(ctx)
    async with AsyncExitStack() as stack:
        users = (table.users[1], idle, *[None] * 20)
        readers = [await stack.enter_async_context(ctx.lobby.subscribe(user)) for user in users]

        async def woken():
            for reader in readers:
                reader.changed.clear()
            ctx.lobby.invalidate()
            with statements(ctx) as run:
                await ctx.lobby.notify_subscribers()
            assert len(run) == 3
            return [number for number, reader in enumerate(readers) if reader.changed.is_set()]

        await woken()
        await open_room(ctx)
        await chat.send(ctx, table.users[0], table.id, "hello")
        assert await woken() == []
        await move(ctx, table, 0, "sail 0 1", "pass", "end")
        assert await woken() == [0]
        await open_room(ctx, public=True)
        assert len(await woken()) == len(readers)


async def test_an_open_room_leaves_the_lobby_after_an_idle_day(ctx):
    began = ctx.now()
    ctx.now = lambda: began
    _, joined, spoken = [await open_room(ctx, 1, public=True) for _ in range(3)]
    playing = await started_room(ctx, public=True)
    ctx.now = lambda: began + timedelta(days=1)
    assert len(await ctx.lobby.current()) == 4
    await joining.join(ctx, await guest(ctx), joined.id)
    await chat.send(ctx, spoken.users[0], spoken.id, "anyone?")
    ctx.now = lambda: began + timedelta(days=1, seconds=1)
    assert {room.id for room in await ctx.lobby.current()} == {joined.id, spoken.id, playing.id}


async def test_my_games_are_all_the_unfinished_with_my_turn_on_top_then_the_last_few_to_finish(ctx):
    ada, others = await guest(ctx), [await guest(ctx) for _ in range(2)]

    async def game(*rivals):
        room_id = (await room_setup.create(ctx, ada, RoomChoices("murano", 3))).room.id
        for rival in rivals:
            await joining.join(ctx, rival, room_id)
        return (await room_setup.start(ctx, ada, room_id)).room.id if rivals else room_id

    my_turn, resigned, long, short = [await game(*rivals) for rivals in (others, others, others[:1], others[:1])]
    for room_id in (resigned, short, long):
        await moves.resign(ctx, ada, room_id)
    waiting = [await game() for _ in range(20)]
    mine = await lobby.own_rooms(ctx, ada, finished=1)
    assert [each.room.id for each in mine] == [my_turn, *waiting[::-1], resigned, long]
    assert [each.room.id for each in mine if each.waits_for(ada.id)] == [my_turn]


async def test_the_lobby_filters_by_game_and_pace_and_keeps_a_slow_room_on_show(ctx):
    untimed, live, slow = [(await open_room(ctx, 1, public=True, turn_seconds=each)).id for each in (None, 3599, 3600)]

    async def shown(game=None, pace=None):
        return [room.id for room in await ctx.lobby.current(LobbyFilter(game, pace))]

    assert await shown() == await shown("murano") == [slow, live, untimed]
    assert [await shown("murano", pace) for pace in Pace] == [[live], [slow], [untimed]]
    assert await shown("serenissima") == []
    ctx.now = later(2 * 86400)
    ctx.lobby.invalidate()
    assert await shown() == [slow]


async def test_of_the_games_that_wait_for_me_the_nearest_deadline_comes_first(ctx):
    ada, ben, made = await guest(ctx), await guest(ctx), []
    for seconds in (600, None, 60, 180, 10):
        made.append((await room_setup.create(ctx, ada, RoomChoices("murano", 2, turn_seconds=seconds))).room.id)
        await joining.join(ctx, ben, made[-1])
        await room_setup.start(ctx, ada, made[-1])
    await move(ctx, Table(made[4], [ada]), 0, "sail 0 1", "pass", "end")
    pressing = [made[2], made[3], made[0], made[1]]
    assert [each.room.id for each in await lobby.own_rooms(ctx, ada)] == [*pressing, made[4]]
    assert (await lobby.waiting_for(ctx, ada), await lobby.waiting_for(ctx, ben)) == (pressing, [made[4]])
