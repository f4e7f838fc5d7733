import asyncio
import re

import pytest

from app.commands.replay import replay_file
from app.domain.clock import HOUR
from app.domain.game_clock import TimeControl
from app.domain.game_session import RanOutOfTime
from app.domain.log_entries import Motion
from app.domain.match import Resigned
from app.domain.pace import Pace
from app.domain.room import Status
from app.services.admin import repairs
from app.services.bots import turns
from app.services.gameplay import deadlines, history, moves, records, votes
from app.services.rooms import room_setup
from app.services.rooms.lobby import LobbyFilter
from app.services.rooms.room_setup import RoomChoices
from tests.services.gameplay.test_deadlines import play_turn, time  # noqa: F401
from tests.support.accounts import account
from tests.support.refusals import refused
from tests.support.sites import look, move, open_room, started_room

CONTROL = TimeControl(300, 10)


@pytest.fixture
def clock(request):
    return request.getfixturevalue("time")


async def left(ctx, table):
    return [own.left_at(ctx.time.now()) for own in (await look(ctx, table)).clock.game.seats]


async def bid(ctx, table, seat):
    return await move(ctx, table, seat, (await look(ctx, table, seat)).position().legal_moves[0])


@pytest.mark.parametrize(
    ("control", "turn_seconds", "code"),
    [
        (TimeControl(59), None, "bad_time_control"),
        (TimeControl(6 * HOUR + 1), None, "bad_time_control"),
        (TimeControl(60, -1), None, "bad_time_control"),
        (TimeControl(60, 601), None, "bad_time_control"),
        (CONTROL, HOUR, "clock_needs_live_pace"),
    ],
)
async def test_a_clock_outside_the_range_is_refused(ctx, control, turn_seconds, code):
    with refused(code):
        await open_room(ctx, time_control=control, turn_seconds=turn_seconds)


async def test_a_game_clock_makes_a_room_live_and_a_change_needs_consent(ctx):
    table = await open_room(ctx, public=True)
    choices = RoomChoices("murano", 2, public=True, time_control=CONTROL)
    assert (await room_setup.change_choices(ctx, table.users[0], table.id, choices)).room.unagreed_seats == [1]
    assert [len(await ctx.lobby.current(LobbyFilter(None, pace))) for pace in (Pace.LIVE, Pace.UNTIMED)] == [1, 0]


async def test_only_the_movers_time_runs_and_a_whole_turn_earns_one_increment(ctx, clock):
    table = await started_room(ctx, time_control=CONTROL)
    await clock.run(40)
    await play_turn(ctx, table, 0)
    await clock.run(25)
    assert await left(ctx, table) == [270, 275]


@pytest.mark.concurrency
async def test_running_out_loses_once_and_the_record_and_a_restart_agree(ctx, new_ctx, clock):
    table = await started_room(ctx, time_control=CONTROL)
    await clock.run(299)
    assert (await look(ctx, table)).status is Status.PLAYING
    await clock.run(1, look=False)
    other = new_ctx(now=clock)
    await other.time.tick()
    await asyncio.gather(deadlines.process_due_rooms(ctx), deadlines.process_due_rooms(other))
    for each in (ctx, new_ctx(now=clock)):
        view = await look(each, table)
        assert (view.result.places, view.result.forfeited, view.out_of_time) == ((2, 1), {0}, {0})
        assert [entry.events for entry in view.log()] == [(RanOutOfTime(),)]
    record = await records.record_of(ctx, table.id)
    assert ([(each.seat, each.move) for each in record.moves], record.out_of_time) == ([(0, "resign")], [0])


async def test_the_history_an_upload_and_the_replay_tell_a_loss_on_time_from_a_resignation(
    ctx, clock, tmp_path, capsys
):
    table = await started_room(ctx, 3, time_control=CONTROL)
    await clock.run(300)
    with refused("seat_out_of_time"):
        await move(ctx, table, 0, "sail 0 1")
    await moves.resign(ctx, table.users[1], table.id)
    path = tmp_path / "record.json"
    path.write_text((await records.record_of(ctx, table.id)).model_dump_json(exclude_none=True))

    upload_id = await history.upload(ctx, path.read_bytes(), "")
    for timeline in (await history.of_room(ctx, None, table.id), await history.of_upload(ctx, upload_id)):
        end = timeline.after(timeline.last)
        assert (timeline.after(0).out_of_time, end.out_of_time, end.resigned) == (set(), {0}, {0, 1})
        assert (timeline.after(1).latest.events, end.latest.events) == ((RanOutOfTime(),), (Resigned(),))
    replay_file(path, positions=False)
    assert re.findall(r"\((.*)\)", capsys.readouterr().out) == ["out of time", "resigned"]


async def test_with_three_players_the_others_play_on(ctx, clock):
    table = await started_room(ctx, 3, time_control=CONTROL)
    await clock.run(300)
    await turns.play_due_moves(ctx, table.id)
    view = await look(ctx, table)
    assert (view.out_of_time, view.awaited, await left(ctx, table)) == ({0}, (1,), [0, 300, 300])
    assert (await moves.resign(ctx, table.users[1], table.id)).out_of_time == {0}


async def test_a_missed_turn_is_charged_and_earns_nothing(ctx, clock):
    table = await started_room(ctx, time_control=TimeControl(100, 10), turn_seconds=60)
    await clock.run(60)
    await turns.play_due_moves(ctx, table.id)
    await play_turn(ctx, table, 1)
    assert await left(ctx, table) == [40, 110]
    await clock.run(40)
    assert (await look(ctx, table)).result.winners == (1,)


async def test_neither_a_pause_nor_an_outage_costs_time(ctx, new_ctx, clock):
    table = await started_room(ctx, time_control=CONTROL)
    await clock.run(30)
    for user in table.users:
        await votes.vote(ctx, user, table.id, Motion.PAUSE)
    await clock.run(HOUR)
    await votes.resume(ctx, table.users[1], table.id)
    await clock.run(20)
    clock.sleep(HOUR)
    restarted = new_ctx(now=clock)
    await restarted.time.tick()
    assert await left(restarted, table) == [250, 300]


async def test_bidders_clocks_run_together_until_each_has_bid(ctx, clock):
    table = await started_room(ctx, game="serenissima", time_control=CONTROL)
    await clock.run(20)
    await bid(ctx, table, 0)
    await clock.run(100)
    assert await left(ctx, table) == [290, 180]
    await bid(ctx, table, 1)
    assert await left(ctx, table) == [290, 190]


async def test_an_undo_gives_no_time_back(ctx, clock):
    table = await started_room(ctx, time_control=CONTROL)
    await clock.run(20)
    view = await move(ctx, table, 0, "sail 0 1")
    await clock.run(30)
    await moves.undo(ctx, table.users[0], table.id, view.seq)
    await clock.run(5)
    assert await left(ctx, table) == [245, 300]


async def test_bidders_who_run_out_together_still_get_one_result(ctx, clock):
    table = await started_room(ctx, 3, game="serenissima", time_control=CONTROL)
    await clock.run(300)
    view = await look(ctx, table)
    assert (len(view.out_of_time), len(view.result.winners)) == (2, 1)


async def test_a_rewind_gives_back_the_time_of_that_moment_and_an_admin_can_add_more(ctx, clock):
    table, admin = await started_room(ctx, time_control=CONTROL), await account(ctx, "Admin", admin=True)
    await clock.run(50)
    seq = (await play_turn(ctx, table, 0)).seq
    await clock.run(300)

    async def request():
        return repairs.RepairRequest(admin, table.id, (await look(ctx, table)).seq, "Power cut")

    await repairs.rewind(ctx, await request(), seq)
    assert (await left(ctx, table), (await look(ctx, table)).out_of_time) == ([260, 300], set())
    await repairs.extend(ctx, await request(), 120)
    await clock.run(419)
    assert await left(ctx, table) == [260, 1]
    await clock.run(1)
    assert (await look(ctx, table)).result.winners == (0,)
