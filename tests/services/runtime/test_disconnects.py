import asyncio
import time

import pytest

from app.services.runtime import disconnects, room_sync
from tests.support.sites import PATIENCE


def line_of(ctx, user_id, arrived=None):
    return ctx.connections.register(user_id, None, asyncio.Event(), arrived or time.monotonic())


async def test_only_that_users_sockets_are_cut_unless_it_is_everyone(ctx):
    with line_of(ctx, "ada") as tab, line_of(ctx, "ada") as phone, line_of(ctx, "ben") as ben:
        await disconnects.close_sockets(ctx, "ada")
        assert (tab.revoked, phone.revoked, ben.revoked) == (True, True, False)
        with line_of(ctx, None) as stranger:
            await disconnects.close_sockets(ctx, disconnects.EVERYONE)
            assert (ben.revoked, stranger.revoked) == (True, True)


async def test_a_transaction_that_fails_cuts_nobody(ctx):
    with line_of(ctx, "ada") as line:
        with pytest.raises(LookupError):
            async with disconnects.disconnecting(ctx, "ada"):
                raise LookupError
        await disconnects.catch_up(ctx, ctx.now())
        assert not line.revoked


async def test_a_handshake_that_an_eviction_overtakes_is_cut_and_a_later_one_is_not(ctx):
    arrived = time.monotonic()
    await disconnects.close_sockets(ctx, "ada")
    with line_of(ctx, "ada", arrived) as overtaken, line_of(ctx, "ada", time.monotonic() + 1) as later:
        await disconnects.catch_up(ctx, ctx.now())
        assert (overtaken.revoked, later.revoked) == (True, False)


async def test_polling_makes_up_for_a_lost_hint(ctx, new_ctx):
    polled = ctx.now()
    with line_of(ctx, "ada") as line:
        await disconnects.close_sockets(new_ctx(), "ada")
        assert not line.revoked
        await disconnects.catch_up(ctx, polled)
        assert line.revoked


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
async def test_another_process_hears_of_it_without_polling(ctx, new_ctx):
    other = new_ctx()
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
        feeds = [tasks.create_task(room_sync.listen_to_pubsub(each)) for each in (ctx, other)]
        await asyncio.gather(ctx.pubsub.listening.wait(), other.pubsub.listening.wait())
        with line_of(other, "ada") as line:
            await disconnects.close_sockets(ctx, "ada")
            await line.changed.wait()
            assert line.revoked
        for feed in feeds:
            feed.cancel()
