import asyncio
import gc

import pytest

from app import time_slices
from app.domain.game_session import GameSession
from app.domain.history import all_moves, seqs_of_moves
from app.domain.record import replay
from app.services.admin import game_replay, inspector, repairs, verify
from app.services.gameplay import history
from app.services.gameplay.records import read_record
from app.services.runtime import context, room_cache
from app.storage.gameplay.log import ROWS_PER_QUERY
from tests.support.admin import damage, member, order
from tests.support.long_games import lengthen, long_record
from tests.support.sites import look, started_room


async def long_room(ctx, rows):
    table = await started_room(ctx)
    await lengthen(ctx, table.id, rows)
    return table


@pytest.fixture
def played(monkeypatch):
    """A list that grows by one item with each move that is replayed."""
    calls, play = [], GameSession.play
    monkeypatch.setattr(GameSession, "play", lambda *args: calls.append(None) or play(*args))
    return calls


@pytest.mark.concurrency
async def test_other_tasks_run_while_a_long_game_is_opened(ctx, new_ctx, monkeypatch, played):
    table, admin = await long_room(ctx, 2 * ROWS_PER_QUERY), await member(ctx, "Admin", admin=True)
    monkeypatch.setattr(time_slices, "SLICE_SECONDS", 0)
    cold = new_ctx()
    for opening in (
        lambda: look(cold, table),
        lambda: history.of_room(cold, None, table.id),
        lambda: verify.verify(cold, admin, table.id),
    ):
        played.clear()
        task, seen, most_in_one_turn = asyncio.create_task(opening()), 0, 0
        while not task.done():
            await asyncio.sleep(0)
            seen, most_in_one_turn = len(played), max(most_in_one_turn, len(played) - seen)
        await task
        assert seen > 500
        assert most_in_one_turn <= 40
    assert (await look(cold, table)).seq == 2 * ROWS_PER_QUERY


async def test_a_step_through_20_uploads_replays_only_from_a_checkpoint(ctx, played):
    record = long_record(90)
    ids = [await history.upload(ctx, record, "here") for _ in range(20)]
    for upload_id in ids:
        await history.of_upload(ctx, upload_id)
    for move, match in enumerate(replay(read_record(record))):
        played.clear()
        view = (await history.of_upload(ctx, ids[move % 20], 0)).after(move)
        assert (view.game_view(), len([*view.log()]), len(played)) == (match.view(0), move, move % 40)


async def test_the_cache_of_histories_counts_moves(ctx, new_ctx, monkeypatch):
    monkeypatch.setattr(context, "MAX_HISTORY_MOVES", 700)
    small, record = new_ctx(), long_record(300)
    ids = [await history.upload(small, record, "here") for _ in range(3)]
    for upload_id in ids:
        await history.of_upload(small, upload_id)
    assert [small.histories.get(upload_id) is not None for upload_id in ids] == [False, True, True]


async def test_the_cache_of_rooms_counts_rows_and_keeps_an_oversized_room_alone(ctx, new_ctx, monkeypatch):
    monkeypatch.setattr(room_cache, "MAX_UNWATCHED_ROWS", 200)
    tables, small = [await long_room(ctx, rows) for rows in (90, 90, 90, 250)], new_ctx()

    async def kept_after_opening(opened):
        for table in opened:
            await look(small, table)
        gc.collect()
        return [small.rooms.peek(table.id) is not None for table in tables]

    assert await kept_after_opening(tables[:3]) == [False, True, True, False]
    assert await kept_after_opening(tables[3:]) == [False, False, False, True]


async def test_the_inspectors_pages_number_the_moves_as_the_whole_log_does(ctx):
    table, admin = await long_room(ctx, 120), await member(ctx, "Admin", admin=True)
    await repairs.rewind(ctx, await order(ctx, admin, table), 95)
    await lengthen(ctx, table.id, 230)
    inspection, replayed = await inspector.inspect(ctx, admin, table.id), await game_replay.load(ctx, table.id)
    pages = [inspection.rows_around(seq) for seq in (100, 101, 999)]
    rows = [row for page in pages for row in page]
    assert [len(page) for page in pages] == [100, 100, 30]
    histories = [session.history for session in replayed.replay.snapshots]
    assert [(row.seq, row.moves) for row in rows] == [(n, len(all_moves(each))) for n, each in enumerate(histories, 1)]
    undone = {seqs_of_moves(histories[row.seq - 2])[-1] for row in rows if row.kind.value == "undo"}
    # The rewind has brought row 95 back.
    undone.remove(95)
    assert {row.seq for row in rows if row.state.value == "undone"} == undone != set()

    await damage(ctx, table.id, 50, kind="spell")
    damaged = await inspector.inspect(ctx, admin, table.id)
    assert [row.kind.value for row in damaged.rows_around(230)] == ["damaged"] * 30
