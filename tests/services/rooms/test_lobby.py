from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

from app.services.gameplay import chat, moves
from app.services.rooms import joining, lobby, room_setup, seat_links
from app.services.rooms.lobby import LobbyFilter, Pace
from app.services.rooms.room_setup import RoomChoices
from tests.support.refusals import refused
from tests.support.sites import Table, guest, later, move, open_room, started_room, statements


async def listed(site, **query):
    return [(each.room.id, each.room.status, each.to_move) for each in (await lobby.list_rooms(site, **query)).items]


async def test_the_lobby_lists_public_rooms_and_my_list_has_mine(site):
    public, unlisted, closed = (
        await started_room(site, public=True),
        await open_room(site),
        await open_room(site, 1, public=True),
    )
    await joining.leave(site, closed.users[0], closed.id)
    await move(site, public, 0, "sail 0 1", "pass", "end")
    assert await listed(site) == [(public.id, "playing", (1,))]
    assert await listed(site, of=unlisted.users[1]) == [(unlisted.id, "open", ())]


async def test_a_finished_game_stays_finished_when_its_room_changes(site):
    table = await started_room(site, public=True)
    await moves.resign(site, table.users[1], table.id)
    await seat_links.reissue(site, table.users[0], table.id, table.users[1].id)
    assert await listed(site) == [(table.id, "finished", ())]


async def test_paging_gives_each_room_once_even_when_rooms_share_a_moment_or_new_ones_come(site):
    host, made = await guest(site), []
    for tick in (0, 1, 1, 1, 1, 2):
        site.now = lambda tick=tick: datetime(2030, 1, 1, microsecond=tick, tzinfo=UTC)
        made.append((tick, (await room_setup.create(site, host, RoomChoices("murano", 2, public=True))).room.id))
    pages = [await lobby.list_rooms(site, size=2)]
    site.now = lambda: datetime(2031, 1, 1, tzinfo=UTC)
    await open_room(site, 1, public=True)
    while pages[-1].next and len(pages) < 9:
        pages.append(await lobby.list_rooms(site, cursor=pages[-1].next, size=2))
    assert [each.room.id for page in pages for each in page.items] == [room_id for _, room_id in sorted(made)[::-1]]
    assert len(pages) == 3


async def test_a_made_up_cursor_is_refused_or_harmless(site):
    for cursor in ("x", "1-\0", "-1-a", "9" * 17 + "-a", "١-a", "1-a\n"):
        with refused("bad_cursor"):
            await lobby.list_rooms(site, cursor=cursor)
    assert await listed(site, cursor="9" * 16 + "-a") == []


async def test_a_change_costs_three_queries_for_all_readers_and_wakes_only_those_it_concerns(site):
    table, idle = await started_room(site, public=True), await guest(site)
    async with AsyncExitStack() as stack:
        users = (table.users[1], idle, *[None] * 20)
        readers = [await stack.enter_async_context(site.lobby.read_by(user)) for user in users]

        async def woken():
            for reader in readers:
                reader.changed.clear()
            site.lobby.outdate()
            with statements(site) as run:
                await site.lobby.tell_readers()
            assert len(run) == 3
            return [number for number, reader in enumerate(readers) if reader.changed.is_set()]

        await woken()
        await open_room(site)
        await chat.send(site, table.users[0], table.id, "hello")
        assert await woken() == []
        await move(site, table, 0, "sail 0 1", "pass", "end")
        assert await woken() == [0]
        await open_room(site, public=True)
        assert len(await woken()) == len(readers)


async def test_an_open_room_leaves_the_lobby_after_an_idle_day(site):
    began = site.now()
    site.now = lambda: began
    _, joined, spoken = [await open_room(site, 1, public=True) for _ in range(3)]
    playing = await started_room(site, public=True)
    site.now = lambda: began + timedelta(days=1)
    assert len(await site.lobby.current()) == 4
    await joining.join(site, await guest(site), joined.id)
    await chat.send(site, spoken.users[0], spoken.id, "anyone?")
    site.now = lambda: began + timedelta(days=1, seconds=1)
    assert {room.id for room in await site.lobby.current()} == {joined.id, spoken.id, playing.id}


async def test_my_games_are_all_the_unfinished_with_my_turn_on_top_then_the_last_few_to_finish(site):
    ada, others = await guest(site), [await guest(site) for _ in range(2)]

    async def game(*rivals):
        room_id = (await room_setup.create(site, ada, RoomChoices("murano", 3))).room.id
        for rival in rivals:
            await joining.join(site, rival, room_id)
        return (await room_setup.start(site, ada, room_id)).room.id if rivals else room_id

    my_turn, resigned, long, short = [await game(*rivals) for rivals in (others, others, others[:1], others[:1])]
    for room_id in (resigned, short, long):
        await moves.resign(site, ada, room_id)
    waiting = [await game() for _ in range(20)]
    mine = await lobby.own_rooms(site, ada, finished=1)
    assert [each.room.id for each in mine] == [my_turn, *waiting[::-1], resigned, long]
    assert [each.room.id for each in mine if each.waits_for(ada.id)] == [my_turn]


async def test_the_lobby_filters_by_game_and_pace_and_keeps_a_slow_room_on_show(site):
    untimed, live, slow = [(await open_room(site, 1, public=True, turn_seconds=each)).id for each in (None, 3599, 3600)]

    async def shown(game=None, pace=None):
        return [room.id for room in await site.lobby.current(LobbyFilter(game, pace))]

    assert await shown() == await shown("murano") == [slow, live, untimed]
    assert [await shown("murano", pace) for pace in Pace] == [[live], [slow], [untimed]]
    assert await shown("serenissima") == []
    site.now = later(2 * 86400)
    site.lobby.outdate()
    assert await shown() == [slow]


async def test_of_the_games_that_wait_for_me_the_nearest_deadline_comes_first(site):
    ada, ben, made = await guest(site), await guest(site), []
    for seconds in (600, None, 60, 180, 10):
        made.append((await room_setup.create(site, ada, RoomChoices("murano", 2, turn_seconds=seconds))).room.id)
        await joining.join(site, ben, made[-1])
        await room_setup.start(site, ada, made[-1])
    await move(site, Table(made[4], [ada]), 0, "sail 0 1", "pass", "end")
    pressing = [made[2], made[3], made[0], made[1]]
    assert [each.room.id for each in await lobby.own_rooms(site, ada)] == [*pressing, made[4]]
    assert (await lobby.waiting_for(site, ada), await lobby.waiting_for(site, ben)) == (pressing, [made[4]])
