import asyncio
from collections import Counter
from contextlib import ExitStack

import pytest

from app.domain.room import User
from app.services.runtime import audience
from app.time_slices import EVENTS_PER_TURN
from tests.support.sites import PATIENCE, move, started_room


class Socket(asyncio.Event):
    wakes = 0

    def set(self):
        self.wakes += 1
        super().set()


def arrive(stack, cached, count):
    sockets = [Socket() for _ in range(count)]
    for number, socket in enumerate(sockets):
        stack.enter_context(cached.watched_by(User(f"s{number}", f"Spectator {number:03}"), socket))
    return sockets


def watching(cached):
    presence = cached.view(None).presence
    return len(presence.spectators) + presence.nameless


@pytest.fixture
async def table(ctx):
    return await started_room(ctx)


async def test_500_spectators_come_and_go_for_about_one_frame_each(ctx, table):
    cached = await ctx.rooms.get_current(table.id)
    with ExitStack() as stack:
        sockets = arrive(stack, cached, 500)
        async with asyncio.timeout(PATIENCE):
            await sockets[-1].wait()
        assert watching(cached) == 500
        assert cached.view(None).presence.spectators == tuple(f"Spectator {number:03}" for number in range(50))
    assert watching(cached) == 0
    assert sum(socket.wakes for socket in sockets) <= 500 + 2 * audience.SMALL_AUDIENCE**2


async def test_a_player_shows_at_once_and_a_move_brings_the_waiting_spectators(ctx, table, monkeypatch):
    monkeypatch.setattr(audience, "BATCH_SECONDS_PER_SOCKET", 1000)
    cached = await ctx.rooms.get_current(table.id)
    with ExitStack() as stack:
        arrive(stack, cached, 30)
        assert watching(cached) == audience.SMALL_AUDIENCE
        await move(ctx, table, 0, "sail 0 1")
        assert watching(cached) == 30
        with cached.watched_by(table.users[0], Socket()):
            assert cached.view(None).online == {0}
        cached.audience.set_remote(Counter([table.users[1]]))
        cached.audience.set_remote(Counter([table.users[1], None]))
        assert (cached.view(None).online, watching(cached)) == ({1}, 30)


async def test_a_large_audience_is_woken_over_several_turns_of_the_loop(ctx, table):
    cached = await ctx.rooms.get_current(table.id)
    with ExitStack() as stack:
        sockets = arrive(stack, cached, 5 * EVENTS_PER_TURN)
        for socket in sockets:
            socket.clear()
        cached.update(cached.room, cached.session)
        for turn in range(1, 6):
            assert sum(socket.is_set() for socket in sockets) == turn * EVENTS_PER_TURN
            await asyncio.sleep(0)
