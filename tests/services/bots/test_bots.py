import asyncio
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import anyio
import pytest

from app import bootstrap
from app.services.bots import hints, seating
from app.services.bots import turns as turn_service
from app.services.gameplay import moves
from app.services.rooms import joining, room_setup
from app.services.runtime import worker_pool
from app.services.runtime.priority_semaphore import PrioritySemaphore
from tests.support.faulty_bots import Faulty
from tests.support.refusals import refused
from tests.support.sites import PATIENCE, later, look, move, open_room, outcomes, room_with_bots, until

TURN = ("sail 0 1", "pass", "end")
# For what no database has a part in: each test starts thinking processes of its own.
on_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


class Plain:
    """Thinks of one plain move at a time, without a process."""

    async def think(self, level, situation, seed, priority):
        return (next((move for move in ("end", "pass") if move in situation.legal_moves), situation.legal_moves[0]),)


@pytest.fixture
async def stuck():
    """A fault, and a queue that gets a stream from each bot stuck in it. The stream ends with the bot's process."""
    streams, writers = asyncio.Queue(), []

    def accept(reader, writer):
        streams.put_nowait(reader)
        writers.append(writer)

    async with await asyncio.start_server(accept, "127.0.0.1", 0) as server:
        yield f"stuck {server.sockets[0].getsockname()[1]}", streams
        for writer in writers:
            writer.close()


def soon(awaitable):
    return asyncio.wait_for(awaitable, PATIENCE)


async def test_only_the_host_seats_a_bot_of_a_known_level_in_a_free_seat(ctx):
    table = await open_room(ctx, 2, seats=3)
    host, other = table.users
    with refused("not_host"):
        await seating.add(ctx, other, table.id, "easy")
    with refused("unknown_level"):
        await seating.add(ctx, host, table.id, "grandmaster")
    assert await outcomes(*(seating.add(ctx, host, table.id, "easy") for _ in range(2))) == ["ok", "room_full"]
    await room_setup.start(ctx, host, table.id)
    with refused("already_started"):
        await seating.add(ctx, host, table.id, "easy")


async def test_a_bot_never_hosts_and_a_room_left_to_bots_closes(ctx, new_ctx):
    table, second = await open_room(ctx, 1, seats=3), (await open_room(ctx, 1)).users[0]
    await seating.add(ctx, table.users[0], table.id, "easy")
    await joining.join(ctx, second, table.id)
    assert (await joining.leave(ctx, table.users[0], table.id)).host_seat == 1
    await joining.leave(ctx, second, table.id)
    closed = await look(new_ctx(), table)
    assert (closed.status, closed.room.seats) == ("abandoned", ())


@pytest.mark.concurrency
async def test_a_turn_begun_before_a_restart_is_finished_once_by_two_sites(ctx, new_ctx):
    table = await room_with_bots(ctx, "easy")
    await move(ctx, table, 0, *TURN)
    await turn_service._play(ctx, table.id, 1, 2, "sail 2 3")
    others = [new_ctx(), new_ctx()]
    for other in others:
        other.bot_pool = Plain()
    await asyncio.gather(*(turn_service.play_due_moves(other, table.id) for other in others))
    view = await look(ctx, table)
    assert [entry.move for entry in view.log() if entry.seat == 1] == ["end", "pass", "sail 2 3"]
    assert view.to_move == (0,)


async def test_a_restarted_server_finds_a_bots_turn_by_itself(ctx, new_ctx):
    table, restarted = await room_with_bots(ctx, "easy"), new_ctx(now=later(3))
    await move(ctx, table, 0, *TURN)
    restarted.bot_pool = Plain()
    async with bootstrap.running(restarted):
        view = await until(await restarted.rooms.get_current(table.id), lambda view: view.to_move == (0,))
    assert next(view.log())[1:3] == (1, "end")


@on_sqlite
async def test_a_faulty_bot_gets_plain_moves_and_a_line_in_the_log_and_gives_no_hint(ctx, caplog):
    for fault in ("raises", "exits", "illegal", "empty", "nonsense", "nothing"):
        table, ctx.bot_pool = await room_with_bots(ctx, "easy"), Faulty(fault)
        with refused("hint_failed"):
            await hints.hint(ctx, table.users[0], table.id)
        await move(ctx, table, 0, *TURN)
        caplog.clear()
        await soon(turn_service.play_due_moves(ctx, table.id))
        played = [entry.move.split()[0] for entry in (await look(ctx, table)).log() if entry.seat == 1]
        assert (played[0], played[-1]) == ("end", "sail"), fault
        assert [table.id in line and "plain move" in line for line in caplog.messages] == [True] * len(played), fault


@on_sqlite
async def test_a_bot_that_overruns_is_killed_and_one_that_dies_is_replaced(ctx, stuck, monkeypatch, caplog):
    (fault, streams), table = stuck, await room_with_bots(ctx, "easy")
    await move(ctx, table, 0, *TURN)
    ctx.bot_pool, clocks, fail_after = Faulty(fault), [], anyio.fail_after

    @contextmanager
    def noted(seconds):
        with fail_after(seconds) as clock:
            clocks.append(clock)
            yield

    monkeypatch.setattr(anyio, "fail_after", noted)
    turn = asyncio.create_task(turn_service.play_due_moves(ctx, table.id))
    stream = await soon(streams.get())
    clocks[0].deadline -= worker_pool.TIMEOUT_SECONDS
    ctx.bot_pool.fault = "dies"
    assert await soon(stream.read()) == b""
    await soon(turn)
    assert (await look(ctx, table)).to_move == (0,)
    # asyncio may log the killed process too.
    first, second, *_ = (line for line in caplog.messages if table.id in line)
    assert ("TimeoutError" in first, "BrokenWorkerProcess" in second) == (True, True)


@on_sqlite
async def test_thinking_is_in_another_process_which_ignores_ctrl_c_and_ends_with_the_site(ctx, stuck):
    (fault, streams), table = stuck, await room_with_bots(ctx, "easy")
    ctx.bot_pool = Faulty("interrupted")
    (pid,) = await ctx.bot_pool.think("", None, 0)
    assert int(pid) != os.getpid()
    ctx.bot_pool.fault = fault
    await move(ctx, table, 0, *TURN)
    async with bootstrap.running(ctx):
        stream = await soon(streams.get())
    assert await soon(stream.read()) == b""


async def test_a_stuck_bot_does_not_outlive_a_killed_server(stuck):
    fault, streams = stuck
    command = (sys.executable, "-m", "tests.support.faulty_bots", fault.split()[1])
    server = await asyncio.create_subprocess_exec(*command, cwd=Path(__file__).parents[2])
    try:
        stream = await soon(streams.get())
    finally:
        server.kill()
        await server.wait()
    assert await soon(stream.read()) == b""


@on_sqlite
@pytest.mark.parametrize("working", [True, False])
@pytest.mark.slow
async def test_a_game_whose_people_all_resigned_ends(ctx, working):
    table = await room_with_bots(ctx, "easy", "easy")
    if not working:
        ctx.bot_pool = Faulty("raises")
    assert (await moves.resign(ctx, table.users[0], table.id)).host_seat is None
    await soon(turn_service.play_due_moves(ctx, table.id))
    view = await look(ctx, table)
    assert (view.status, view.resigned) == ("finished", {0} if working else {0, 1})


async def test_hints_are_for_the_only_person_of_a_game_on_their_turn(ctx):
    ctx.bot_pool, mixed = Plain(), await open_room(ctx, 2, seats=3)
    await seating.add(ctx, mixed.users[0], mixed.id, "easy")
    await room_setup.start(ctx, mixed.users[0], mixed.id)
    await moves.resign(ctx, mixed.users[1], mixed.id)
    with refused("no_hints"):
        await hints.hint(ctx, mixed.users[0], mixed.id)
    solo = await room_with_bots(ctx, "easy")
    with refused("not_seated"):
        await hints.hint(ctx, mixed.users[0], solo.id)
    view, advice = await hints.hint(ctx, solo.users[0], solo.id)
    assert (advice, (await look(ctx, solo)).seq) == ((view.position().legal_moves[0],), 1)
    await move(ctx, solo, 0, *TURN)
    with refused("not_your_turn"):
        await hints.hint(ctx, solo.users[0], solo.id)


@on_sqlite
async def test_games_that_no_person_plays_hold_up_no_other(ctx, stuck, monkeypatch):
    monkeypatch.setattr(worker_pool, "MAX_PROCESSES", 1)
    monkeypatch.setattr(worker_pool, "TIMEOUT_SECONDS", 10 * PATIENCE)
    (fault, streams), table = stuck, await room_with_bots(ctx, "easy")
    ctx.bot_pool, left = Faulty(fault), [await room_with_bots(ctx, "easy", "easy") for _ in range(2)]
    for each in left:
        await moves.resign(ctx, each.users[0], each.id)
    await move(ctx, table, 0, *TURN)
    async with asyncio.TaskGroup() as tasks:
        turns = [tasks.create_task(turn_service.play_due_moves(ctx, each.id)) for each in left]
        await soon(streams.get())
        ctx.bot_pool.fault = "raises"
        await soon(turn_service.play_due_moves(ctx, table.id))
        for turn in turns:
            turn.cancel()
    assert [(await look(ctx, each)).seq for each in left] == [2, 2]


@on_sqlite
async def test_a_hints_deadline_includes_its_wait_for_a_process(ctx, monkeypatch):
    table, ctx.bot_pool._free = await room_with_bots(ctx, "easy"), PrioritySemaphore(0)
    monkeypatch.setattr(hints, "HINT_SECONDS", 0)
    with refused("hint_failed"):
        await soon(hints.hint(ctx, table.users[0], table.id))


@on_sqlite
async def test_a_hint_goes_before_the_turns_that_wait_and_background_jobs_go_last(ctx, monkeypatch):
    monkeypatch.setattr(worker_pool, "MAX_PROCESSES", 1)
    table, started, gate = await room_with_bots(ctx, "easy"), [], asyncio.Event()
    pool = ctx.bot_pool = worker_pool.BotWorkerPool(lambda *_: ("sail 0 1",))

    async def run_here(_, pid, job, **options):
        result = job()
        started.append(result)
        await gate.wait()
        return result

    monkeypatch.setattr(anyio.to_process, "run_sync", run_here)
    names = ["TURN", "TURN", "TURN", "BACKGROUND", "BACKGROUND", "UNATTENDED_TURN"]
    jobs = [asyncio.create_task(pool.run(worker_pool.Priority[name], str, name)) for name in names]
    jobs.append(asyncio.create_task(hints.hint(ctx, table.users[0], table.id)))

    async def hint_waits():
        while len(pool._free._waiters) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.001)

    await soon(hint_waits())
    jobs.pop(1).cancel()
    gate.set()
    await soon(asyncio.gather(*jobs))
    in_background = [each for each in started if each in names[3:]]
    assert in_background == ["BACKGROUND", "UNATTENDED_TURN", "BACKGROUND"]
    assert [each for each in started if each not in in_background] == ["TURN", ("sail 0 1",), "TURN"]


@pytest.mark.parametrize("cores", [1, 2, 3, 64])
async def test_two_processes_work_on_any_number_of_cores_and_one_is_left_for_people(monkeypatch, cores):
    started, gate = [], asyncio.Event()

    async def run_here(_, pid, job, **options):
        started.append(job())
        await gate.wait()

    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    monkeypatch.setattr(anyio.to_process, "run_sync", run_here)
    pool, names = worker_pool.BotWorkerPool(), ["BACKGROUND", "UNATTENDED_TURN", "TURN", "TURN", "TURN"]
    jobs = [asyncio.create_task(pool.run(worker_pool.Priority[name], str, name)) for name in names]
    await asyncio.sleep(0)
    assert started == ["BACKGROUND", "TURN"]
    gate.set()
    await soon(asyncio.gather(*jobs))
