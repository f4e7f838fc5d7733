import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from app.services.rooms import viewing
from app.services.runtime import presence
from app.services.runtime.presence import PresenceSync
from app.services.runtime.room_view import Presence
from tests.support.sites import guest, later, started_room

on_postgres = pytest.mark.parametrize("settings", ["postgres"], indirect=True)


@asynccontextmanager
async def socket(ctx, user, room_id):
    async with viewing.subscribe(ctx, user, room_id) as watch:
        with ctx.connections.register(user and user.id, room_id, watch.changed, time.monotonic()):
            yield watch


@on_postgres
async def test_players_and_spectators_in_another_process_are_seen_without_any_hint(ctx, new_ctx):
    (room_id, (ada, ben)), cy, other = await started_room(ctx), await guest(ctx, "Cy"), new_ctx()
    async with AsyncExitStack() as sockets:
        watches = [
            await sockets.enter_async_context(socket(process, user, room_id))
            for process, user in [(ctx, ada), (ctx, cy), (ctx, None), (other, ben), (other, cy), (other, None)]
        ]
        here, there = PresenceSync(ctx), PresenceSync(other)
        for register in (here, there, here):
            await register.heartbeat()
        assert {watch.view().presence for watch in watches} == {Presence(frozenset({0, 1}), ("Cy",), 2)}
        assert await presence.players_online(ctx) == await presence.players_online(other) == 3


@on_postgres
async def test_who_leaves_shows_as_away_only_after_a_whole_beat(ctx, new_ctx):
    (room_id, (ada, ben)), other = await started_room(ctx), new_ctx()
    here, there, seen = PresenceSync(ctx), PresenceSync(other), []
    async with socket(ctx, ada, room_id) as watch:
        async with socket(other, ben, room_id):
            await there.sync_changes()
        for _ in range(2):
            await there.heartbeat()
            await here.heartbeat()
            seen.append(watch.view().online)
    assert seen == [{0, 1}, {0}]


@on_postgres
async def test_a_silent_process_is_forgotten_and_comes_back_if_it_was_only_stalled(ctx, new_ctx):
    (room_id, (ada, ben)), other = await started_room(ctx), new_ctx()
    here, there = PresenceSync(ctx), PresenceSync(other)
    async with socket(ctx, ada, room_id) as watch, socket(other, ben, room_id):
        await there.heartbeat()
        await here.heartbeat()
        assert watch.view().online == {0, 1}
        ctx.now = other.now = later(11)
        await here.heartbeat()
        assert (watch.view().online, await presence.players_online(ctx)) == ({0}, 1)
        await there.heartbeat()
        await here.heartbeat()
        assert (watch.view().online, await presence.players_online(ctx)) == ({0, 1}, 2)


async def test_a_player_with_a_table_and_the_lobby_open_is_one_player_online(ctx):
    room_id, (ada, _) = await started_room(ctx)
    assert await presence.players_online(ctx) == 0
    async with socket(ctx, ada, room_id), socket(ctx, None, room_id):
        with ctx.connections.register(ada.id, None, asyncio.Event(), time.monotonic()):
            await PresenceSync(ctx).sync_changes()
            assert await presence.players_online(ctx) == 1
