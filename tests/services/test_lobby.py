from datetime import UTC, datetime

from app.services import links, lobby, play, rooms
from app.services.rooms import RoomChoices
from tests.support.refusals import refused
from tests.support.sites import guest, move, open_room, started_room


async def listed(site, **query):
    return [(each.room.id, each.room.status, each.to_move) for each in (await lobby.list_rooms(site, **query)).items]


async def test_the_lobby_lists_public_rooms_and_my_list_has_mine(site):
    public, unlisted, closed = (
        await started_room(site, public=True),
        await open_room(site),
        await open_room(site, 1, public=True),
    )
    await rooms.leave(site, closed.users[0], closed.id)
    await move(site, public, 0, "sail 0 1", "pass", "end")
    assert await listed(site) == [(public.id, "playing", (1,))]
    assert await listed(site, of=unlisted.users[1]) == [(unlisted.id, "open", ())]


async def test_a_finished_game_stays_finished_when_its_room_changes(site):
    table = await started_room(site, public=True)
    await play.resign(site, table.users[1], table.id)
    await links.reissue(site, table.users[0], table.id, table.users[1].id)
    assert await listed(site) == [(table.id, "finished", ())]


async def test_paging_gives_each_room_once_even_when_rooms_share_a_moment_or_new_ones_come(site):
    host, made = await guest(site), []
    for tick in (0, 1, 1, 1, 1, 2):
        site.now = lambda tick=tick: datetime(2030, 1, 1, microsecond=tick, tzinfo=UTC)
        made.append((tick, (await rooms.create(site, host, RoomChoices("murano", 2, public=True))).room.id))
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
