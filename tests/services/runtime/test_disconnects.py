import asyncio
import time

import pytest

from app.services.runtime import disconnects, room_sync
from tests.support.sites import PATIENCE


def line_of(site, user_id, arrived=None):
    return site.lines.held(user_id, None, asyncio.Event(), arrived or time.monotonic())


async def test_only_that_users_sockets_are_cut_unless_it_is_everyone(site):
    with line_of(site, "ada") as tab, line_of(site, "ada") as phone, line_of(site, "ben") as ben:
        await disconnects.close_sockets(site, "ada")
        assert (tab.cut, phone.cut, ben.cut) == (True, True, False)
        with line_of(site, None) as stranger:
            await disconnects.close_sockets(site, disconnects.EVERYONE)
            assert (ben.cut, stranger.cut) == (True, True)


async def test_a_transaction_that_fails_cuts_nobody(site):
    with line_of(site, "ada") as line:
        with pytest.raises(LookupError):
            async with disconnects.disconnecting(site, "ada"):
                raise LookupError
        await disconnects.catch_up(site, site.now())
        assert not line.cut


async def test_a_handshake_that_an_eviction_overtakes_is_cut_and_a_later_one_is_not(site):
    arrived = time.monotonic()
    await disconnects.close_sockets(site, "ada")
    with line_of(site, "ada", arrived) as overtaken, line_of(site, "ada", time.monotonic() + 1) as later:
        await disconnects.catch_up(site, site.now())
        assert (overtaken.cut, later.cut) == (True, False)


async def test_polling_makes_up_for_a_lost_hint(site, new_site):
    polled = site.now()
    with line_of(site, "ada") as line:
        await disconnects.close_sockets(new_site(), "ada")
        assert not line.cut
        await disconnects.catch_up(site, polled)
        assert line.cut


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
async def test_another_process_hears_of_it_without_polling(site, new_site):
    other = new_site()
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
        feeds = [tasks.create_task(room_sync.listen_to_pubsub(each)) for each in (site, other)]
        await asyncio.gather(site.feed.listening.wait(), other.feed.listening.wait())
        with line_of(other, "ada") as line:
            await disconnects.close_sockets(site, "ada")
            await line.changed.wait()
            assert line.cut
        for feed in feeds:
            feed.cancel()
