import asyncio
import json
from datetime import timedelta

import pytest
from sqlalchemy import select

from app import bots
from app.domain.log_entries import RepairKind
from app.domain.review import Review
from app.services.bots import seating, turns
from app.services.gameplay import history, moves, records
from app.services.reviews import forks, games, requests, try_again, worker
from app.services.reviews.games import Subject, reviewable
from app.services.reviews.requests import Progress
from app.services.rooms import room_setup
from app.services.runtime.worker_pool import Priority
from app.services.users import personal_data
from app.storage.tables.gameplay import results
from app.storage.tables.reviews import accuracies, reviews
from tests.support.hourglass import Hourglass
from tests.support.long_games import long_record
from tests.support.refusals import refused
from tests.support.results import repair, rewind
from tests.support.reviews import ask, review_of, reviewed, waste_turns
from tests.support.sites import Table, guest, later, look, move, open_room, started_room


def run_jobs_here(ctx, before_each=None):
    """Spares the start of a worker process. Gives the priorities of the jobs that are run."""
    priorities = []

    async def run(priority, job, *args, seconds=None):
        priorities.append(priority)
        if before_each:
            await before_each(len(priorities))
        return job(*args)

    ctx.bot_pool.run = run
    return priorities


@pytest.fixture(autouse=True)
def one_turn_a_piece(monkeypatch):
    monkeypatch.setattr(worker, "PIECE_SECONDS", 0)


async def resigned_game(ctx, count=2):
    table = await started_room(ctx)
    await waste_turns(ctx, table, count)
    await moves.resign(ctx, table.users[1], table.id)
    return table


async def rows(ctx, table):
    async with ctx.database.read() as connection:
        return (await connection.execute(select(table))).all()


async def test_a_review_is_worked_out_in_pieces_at_the_lowest_priority_and_stored(ctx, new_ctx):
    table, seen = await resigned_game(ctx), []

    async def watch(_):
        seen.append((await ask(ctx, table.id)).done)

    priorities = run_jobs_here(ctx, watch)
    review = await reviewed(ctx, table.id)

    assert (seen, set(priorities)) == ([0, 3 / 7, 6 / 7], {Priority.BACKGROUND})
    assert review == review_of((await reviewable(ctx, Subject(table.id))).record)
    assert await ask(new_ctx(), table.id) == review
    stored = sorted((row.seat, row.accuracy) for row in await rows(ctx, accuracies))
    assert stored == [(seat, each.accuracy) for seat, each in enumerate(review.seats)]
    exported = await personal_data.export(ctx, table.users[1])
    assert [each["accuracy"] for each in exported["accuracies"]] == [review.seats[1].accuracy]


async def test_what_a_bot_played_after_a_time_out_does_not_count_even_in_the_uploaded_record(ctx):
    time = Hourglass(ctx)
    await ctx.time.tick()
    table = await started_room(ctx, turn_seconds=60)
    run_jobs_here(ctx)
    await move(ctx, table, 0, "sail 7 8")
    await time.run(60)
    await turns.play_due_moves(ctx, table.id)
    await waste_turns(ctx, table, 2)
    await moves.resign(ctx, table.users[1], table.id)
    upload = await history.upload(ctx, (await records.record_of(ctx, table.id)).model_dump_json().encode(), "")

    review = await reviewed(ctx, table.id)

    assert [(turn.seat, turn.by_bot, turn.judged) for turn in review.turns] == [
        (0, True, False),
        (1, False, True),
        (0, False, True),
    ]
    assert await reviewed(ctx, upload, is_upload=True) == review


@pytest.mark.slow
@pytest.mark.parametrize("settings", ["sqlite"], indirect=True)
@pytest.mark.parametrize("game", ["murano", "serenissima"])
async def test_an_expert_at_a_table_gives_nothing_away(ctx, game):
    table = await open_room(ctx, 1, game=game)
    await seating.add(ctx, table.users[0], table.id, "expert")
    await room_setup.start(ctx, table.users[0], table.id)
    run_jobs_here(ctx)
    while (await look(ctx, table)).seq < 50:
        session = (await ctx.rooms.get_current(table.id)).session
        if 0 in session.match.to_move:
            await move(ctx, table, 0, bots.think("easy", bots.situation_of(session.match, 0), 0)[0])
        await turns.play_due_moves(ctx, table.id)
    await moves.resign(ctx, table.users[0], table.id)

    _, expert = (await reviewed(ctx, table.id)).seats

    assert (expert.accuracy, expert.loss) == (100, 0)
    assert expert.judged_decisions > 5


async def test_only_a_game_that_is_over_is_reviewed_even_if_it_was_abandoned_at_once(ctx):
    table = await started_room(ctx)
    run_jobs_here(ctx)
    with refused("review_too_early"):
        await ask(ctx, table.id)

    await repair(ctx, table, RepairKind.ABANDON)

    assert await reviewed(ctx, table.id) == Review(2, ())
    assert await rows(ctx, accuracies) == []


async def test_a_rewind_withdraws_the_review_and_the_next_end_gets_its_own(ctx):
    table = await resigned_game(ctx)
    run_jobs_here(ctx)
    await reviewed(ctx, table.id)

    await rewind(ctx, table, to=2)

    assert await rows(ctx, reviews) == await rows(ctx, accuracies) == []
    with refused("review_too_early"):
        await ask(ctx, table.id)
    await moves.resign(ctx, table.users[0], table.id)
    assert [turn.seat for turn in (await reviewed(ctx, table.id)).turns] == [0]


@pytest.mark.slow
async def test_a_game_that_is_rewound_during_its_review_stores_nothing(ctx):
    table = await resigned_game(ctx)

    async def rewind_before_the_last(piece):
        if piece == 3:
            await rewind(ctx, table)

    run_jobs_here(ctx, rewind_before_the_last)
    await ask(ctx, table.id)
    await worker.work_off_queue(ctx)

    assert await rows(ctx, reviews) == await rows(ctx, accuracies) == []


@pytest.mark.concurrency
async def test_another_process_goes_on_where_a_stopped_one_left_off(ctx, new_ctx):
    table = await resigned_game(ctx)

    async def stop(piece):
        if piece == 2:
            raise asyncio.CancelledError

    run_jobs_here(ctx, stop)
    await ask(ctx, table.id)
    with pytest.raises(asyncio.CancelledError):
        await worker.work_off_queue(ctx)
    early, late = new_ctx(), new_ctx(now=later(worker.LEASE.seconds + 1))
    pieces = run_jobs_here(early), run_jobs_here(late)

    assert isinstance(await reviewed(early, table.id), Progress)
    assert len((await reviewed(late, table.id)).turns) == 2
    assert list(map(len, pieces)) == [0, 2]


@pytest.mark.slow
async def test_a_review_that_keeps_failing_says_so_and_can_be_asked_for_again_later(ctx, new_ctx):
    table = await resigned_game(ctx, count=1)

    async def fail(_):
        raise TimeoutError

    run_jobs_here(ctx, fail)
    with refused("review_failed"):
        await reviewed(ctx, table.id)

    ctx = new_ctx(now=later(requests.RETRY_FAILED_AFTER.seconds + 1))
    run_jobs_here(ctx)
    assert len((await reviewed(ctx, table.id)).turns) == 1


async def test_the_queue_tells_its_length_and_has_a_limit(ctx, monkeypatch):
    monkeypatch.setattr(requests, "MAX_QUEUED_REVIEWS", 2)
    first, second, third = [await resigned_game(ctx, count=0) for _ in range(3)]

    assert [(await ask(ctx, each.id)).reviews_ahead for each in (first, second, first, second)] == [0, 1, 0, 1]
    with refused("too_many_reviews"):
        await ask(ctx, third.id)


@pytest.mark.slow
async def test_an_unfinished_upload_is_reviewed_within_a_limit_and_its_review_expires_with_it(
    ctx, new_ctx, monkeypatch
):
    monkeypatch.setattr(games, "MAX_UPLOADED_MOVES_TO_REVIEW", 4)
    short, long = [await history.upload(ctx, long_record(count), "") for count in (4, 5)]
    run_jobs_here(ctx)

    assert len((await reviewed(ctx, short, is_upload=True)).turns) == 2
    with refused("too_long_to_review"):
        await ask(ctx, long, is_upload=True)
    next_month = new_ctx(now=later((history.UPLOAD_RETENTION + timedelta(days=1)).total_seconds()))
    await history.upload(next_month, long_record(1), "")
    assert await rows(ctx, reviews) == []


async def test_a_try_is_judged_as_the_review_judges_it_and_shows_no_draw(ctx):
    table = await resigned_game(ctx)
    run_jobs_here(ctx)
    timeline = await reviewable(ctx, Subject(table.id))
    turn = (await reviewed(ctx, table.id)).turns[0]
    played = [each.move for each in timeline.record.moves[:2]]

    same, better = [await try_again.outcome_of(ctx, timeline, 1, each, "") for each in (played, turn.better)]
    sailing, paving = (
        try_again.attempt(timeline, 1, [["sail 7 8"]]),
        try_again.attempt(timeline, 1, [["sail 7 8", "pave"]]),
    )

    assert (round(same.verdict.loss, 4), same.is_good, better.is_good) == (turn.loss, False, True)
    assert (sailing.is_complete, sailing.now.my_turn, sailing.now.can_undo) == (False, True, True)
    assert (paving.is_complete, paving.now.game_view()) == (True, sailing.now.game_view())
    for clicks in ([["sail 7 8", "pave"], ["end"]], [["resign"]]):
        with refused("not_one_decision"):
            try_again.attempt(timeline, 1, clicks)


async def test_playing_on_makes_an_unrated_game_against_bots_that_counts_in_no_statistics(ctx, new_ctx):
    old, visitor = await resigned_game(ctx), await guest(ctx, "Cy")
    subject = Subject(old.id)
    timeline = await reviewable(ctx, subject)

    room_id = await forks.play_on(ctx, visitor, subject, timeline, 3, 1, "easy")

    ctx, table = new_ctx(), Table(room_id, [None, visitor])
    view = await look(ctx, table, 1)
    assert (view.my_turn, view.room.rated, view.room.seats[0].user.bot) == (True, False, "easy")
    assert view.game_view() == timeline.seen_by(1).after(3).game_view()
    await move(ctx, table, 1, view.position().legal_moves[0], "pass", "end")
    await moves.resign(ctx, visitor, room_id)
    record = json.loads((await records.record_of(ctx, room_id)).model_dump_json())
    assert [each["move"] for each in record["moves"][:3]] == [each.move for each in timeline.record.moves[:3]]
    run_jobs_here(ctx)
    await reviewed(ctx, room_id)
    assert [row.room_id for row in await rows(ctx, results)] == [old.id]
    assert await rows(ctx, accuracies) == []


async def test_playing_on_wakes_the_bot_that_is_to_move_and_needs_a_game_that_goes_on(ctx):
    old = await resigned_game(ctx)
    subject = Subject(old.id)
    timeline = await reviewable(ctx, subject)

    room_id = await forks.play_on(ctx, old.users[1], subject, timeline, 0, 1, "easy")

    assert ctx.bot_queue.get_nowait() == room_id
    for code, choices in {
        "nothing_to_play": (7, 0, "easy"),
        "no_such_move": (8, 0, "easy"),
        "no_such_player": (0, 2, "easy"),
        "unknown_level": (0, 0, "best"),
    }.items():
        with refused(code):
            await forks.play_on(ctx, old.users[1], subject, timeline, *choices)
