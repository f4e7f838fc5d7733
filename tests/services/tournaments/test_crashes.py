import asyncio

import pytest
from sqlalchemy import event, func, select

from app.domain.clock import DAY
from app.services.tournaments import interventions, scheduler, viewing
from app.storage.tables.gameplay import log
from app.storage.tables.rooms import rooms
from tests.support.notifications import outbox_rows, with_push
from tests.support.tournaments import open_cup

pytestmark = pytest.mark.slow


class Killed(BaseException):
    """No handler of the application catches it."""


async def advance_despite_kills(ctx, time, cup):
    """Kills each step before its first statement, then before its second, and so on, until it gets through."""
    left, kills, allowed = -1, 0, 0

    def count_down(*_):
        nonlocal left
        if (left := left - 1) == -1:
            raise Killed

    event.listen(ctx.database.engine.sync_engine, "before_cursor_execute", count_down)
    try:
        while True:
            version = (await viewing.header(ctx, cup.id)).version
            left = allowed
            try:
                await scheduler.advance_due(ctx)
            except Killed:
                kills += 1
            else:
                return kills
            left = -1
            allowed = allowed + 1 if (await viewing.header(ctx, cup.id)).version == version else 0
            time.sleep(scheduler.LEASE.total_seconds())
    finally:
        event.remove(ctx.database.engine.sync_engine, "before_cursor_execute", count_down)


async def test_a_kill_before_any_statement_makes_no_table_twice_and_loses_none(ctx, time, monkeypatch):
    cup = await open_cup(ctx, 3, 2, "league", 2, turn_seconds=DAY)
    await with_push(ctx, cup.people[0], "https://push.example.org/ada")
    with monkeypatch.context() as killed_after_the_start:
        killed_after_the_start.setattr(scheduler, "begin", lambda *_: asyncio.sleep(0))
        await cup.start()

    assert await advance_despite_kills(ctx, time, cup) > 30
    await interventions.extend(ctx, cup.organiser, cup.id, 1, DAY)
    assert await advance_despite_kills(ctx, time, cup) > 10

    assert len(await cup.running()) == 3
    async with ctx.database.read() as connection:
        assert await connection.scalar(select(func.count()).select_from(rooms)) == 3
        assert sorted(await connection.scalars(select(log.c.kind))) == ["extend", "start", "start", "start"]
    assert [row.kind for row in await outbox_rows(ctx)] == ["news"]
