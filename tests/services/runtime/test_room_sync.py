import asyncio

import pytest

from app.services.runtime import room_sync
from tests.support.sites import PATIENCE, move, open_room, started_room, until


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
async def test_a_move_in_one_process_is_heard_in_another_without_polling(ctx, new_ctx):
    table, other = await started_room(ctx), new_ctx()
    live = await other.rooms.get_current(table.id)
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
        feeds = [tasks.create_task(room_sync.listen_to_pubsub(each)) for each in (ctx, other)]
        await asyncio.gather(ctx.pubsub.listening.wait(), other.pubsub.listening.wait())
        seen = tasks.create_task(until(live, lambda view: view.seq == 2))
        await move(ctx, table, 0, "sail 0 1")
        assert next((await seen).log()).move == "sail 0 1"
        feeds.append(tasks.create_task(room_sync.refresh_lobby(other)))
        async with other.lobby.subscribe(None) as reader:
            await open_room(ctx, 1, public=True)
            await reader.changed.wait()
        for feed in feeds:
            feed.cancel()


async def test_the_sweep_finds_a_move_whose_hint_was_lost(ctx, new_ctx):
    table, changed = await started_room(ctx), asyncio.Event()
    live = await ctx.rooms.get_current(table.id)
    with live.watched_by(None, changed):
        await move(new_ctx(), table, 0, "sail 0 1")
        assert live.view(None).seq == 1
        changed.clear()
        await room_sync.poll_watched_rooms(ctx)
    assert (changed.is_set(), live.view(None).seq) == (True, 2)
