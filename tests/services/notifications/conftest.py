from datetime import UTC, datetime

import pytest

from app.services.rooms import room_setup
from tests.support.hourglass import Hourglass
from tests.support.notifications import deliver, equip, with_address
from tests.support.receivers import Hook, Inbox
from tests.support.sites import open_room


@pytest.fixture
def inbox():
    with Inbox() as inbox:
        yield inbox


@pytest.fixture
def hook():
    with Hook() as hook:
        yield hook


@pytest.fixture
async def time(ctx, inbox):
    """It is noon on a Monday in January, in UTC."""
    hourglass = Hourglass(equip(ctx, inbox.url))
    hourglass.sleep((datetime(2035, 1, 8, 12, tzinfo=UTC) - hourglass()).total_seconds())
    await ctx.time.tick()
    return hourglass


@pytest.fixture
def after(ctx, time, inbox):
    """Lets so many seconds pass, and gives the mails that then go out."""

    async def wait(seconds):
        await time.run(seconds)
        await deliver(ctx)
        return inbox.take()

    return wait


@pytest.fixture
def new_table(ctx, time, inbox):
    """Ada moves first. She and Ben have confirmed their addresses."""

    async def make(seated=2, **choices):
        table = await open_room(ctx, seated, **choices)
        for user in table.users[:2]:
            await with_address(ctx, inbox, user)
        await room_setup.start(ctx, table.users[0], table.id)
        return table

    return make
