import logging

import pytest

from tests.support.hourglass import Hourglass


@pytest.fixture
async def time(ctx):
    hourglass = Hourglass(ctx)
    await ctx.time.tick()
    return hourglass


@pytest.fixture(autouse=True)
def no_logged_failure(caplog):
    """The job logs what goes wrong, and carries on."""
    yield
    records = (each for each in caplog.get_records("call") if each.levelno >= logging.ERROR)
    assert not [each.exc_text for each in records if each.name.endswith("scheduler")]
