import asyncio

import pytest
from sqlalchemy import select

from app.domain.errors import Conflict
from app.services.runtime import idempotency
from app.services.runtime.idempotency import KEPT_FOR, Submission
from app.storage.tables.runtime import submissions
from tests.support.sites import later


def submission(ctx, request=b"sign up"):
    return Submission(ctx, b"a key", request)


async def test_one_of_many_identical_requests_acts_and_all_get_its_response(ctx):
    acted = []

    async def send():
        mine = submission(ctx)
        if (response := await mine.claim()) is None:
            acted.append(response := b"a session token")
            await mine.complete(response)
        return response

    assert await asyncio.gather(*(send() for _ in range(4))) == 4 * acted == 4 * [b"a session token"]
    async with ctx.database.read() as connection:
        assert b"token" not in await connection.scalar(select(submissions.c.response))


async def test_a_refused_request_can_be_tried_again(ctx):
    await submission(ctx).claim()
    await submission(ctx).release()
    assert await submission(ctx).claim() is None


async def test_a_request_whose_process_died_is_not_run_again_until_it_is_forgotten(ctx, monkeypatch):
    monkeypatch.setattr(idempotency, "MAX_WAIT_SECONDS", 0)
    await submission(ctx).claim()

    with pytest.raises(Conflict, match="whether it worked"):
        await submission(ctx).claim()

    ctx.now = later(KEPT_FOR.total_seconds() + 1)
    assert await submission(ctx).claim() is None
