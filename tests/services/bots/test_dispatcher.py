import asyncio
from datetime import timedelta

from app.services.bots import turns
from app.services.bots.dispatcher import Dispatcher
from app.services.ops import lifecycle
from tests.support.sites import PATIENCE, move, room_with_bots


async def bots_turn(ctx):
    """Gives its room, and a maker of clocks that stand so many seconds after it began."""
    began, table = ctx.now(), await room_with_bots(ctx, "easy")
    ctx.now = lambda: began
    await move(ctx, table, 0, "sail 0 1", "pass", "end")
    return table, lambda seconds: lambda: began + timedelta(seconds=seconds)


async def claims(*contexts):
    await asyncio.gather(*(Dispatcher(ctx).maintain_leases() for ctx in contexts))
    return [ctx.bot_queue.get_nowait() for ctx in contexts if not ctx.bot_queue.empty()]


async def test_a_turn_goes_to_one_other_process_and_only_after_it_has_waited(ctx, new_ctx):
    table, at = await bots_turn(ctx)
    for seconds, claimed in ((2, []), (3, [table.id]), (5, []), (6, [table.id])):
        assert await claims(*(new_ctx(now=at(seconds)) for _ in range(3))) == claimed


async def test_a_process_keeps_the_turn_that_it_is_thinking_about(ctx, new_ctx, monkeypatch):
    (_, at), thinking = await bots_turn(ctx), asyncio.Event()

    async def think_for_ever(*_):
        thinking.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(turns, "play_due_moves", think_for_ever)
    dispatcher = Dispatcher(ctx)
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
        running = tasks.create_task(dispatcher.run())
        await thinking.wait()
        ctx.now = at(60)
        await dispatcher.maintain_leases()
        assert await claims(new_ctx(now=at(62))) == []
        running.cancel()


async def seconds_of_attempts(restarted, at):
    dispatcher, tried = Dispatcher(restarted), []
    for seconds in range(0, 48, 3):
        restarted.now = at(seconds)
        for room_id in await claims(restarted):
            tried.append(seconds)
            await dispatcher.play(room_id)
    return tried


async def test_a_turn_that_fails_is_tried_ever_more_rarely(ctx, new_ctx, monkeypatch, caplog):
    table, at = await bots_turn(ctx)
    monkeypatch.setattr(turns, "play_due_moves", None)
    assert await seconds_of_attempts(new_ctx(), at) == [3, 9, 21, 45]
    assert sum(f"turn in room {table.id} failed" in line for line in caplog.messages) == 4


async def test_a_damaged_room_is_tried_once_with_one_traceback(ctx, new_ctx, caplog):
    _, at = await bots_turn(ctx)
    async with ctx.database.write() as connection:
        await connection.exec_driver_sql("UPDATE log SET kind = 'spell' WHERE seq = 2")
    assert await seconds_of_attempts(new_ctx(), at) == [3]
    assert caplog.text.count("Traceback") == 1


async def test_a_room_that_is_called_while_it_is_seen_to_is_looked_at_again(ctx, monkeypatch):
    looks, twice = [], asyncio.Event()

    async def look(_, room_id):
        looks.append(room_id)
        if len(looks) > 1:
            return twice.set()
        ctx.bot_queue.put_nowait(room_id)
        await asyncio.sleep(0)
        return None

    monkeypatch.setattr(turns, "play_due_moves", look)
    ctx.bot_queue.put_nowait("room")
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
        running = tasks.create_task(Dispatcher(ctx).run())
        await twice.wait()
        running.cancel()
    assert looks == ["room", "room"]


async def test_a_job_that_fails_is_logged_and_started_again(ctx, monkeypatch, caplog):
    faults, recovered = [ZeroDivisionError, KeyError], asyncio.Event()

    async def flaky_job(_):
        if faults:
            raise faults.pop()
        recovered.set()

    monkeypatch.setattr(lifecycle, "FIRST_RESTART_SECONDS", 0)
    async with asyncio.timeout(PATIENCE), lifecycle.running(ctx, [flaky_job]):
        await recovered.wait()
    assert sum("flaky_job failed" in line for line in caplog.messages) == 2
