import asyncio
from datetime import timedelta

import pytest

from app.domain.clock import DAY, HOUR
from app.domain.errors import Refusal
from app.domain.log_entries import Motion, TimedOut
from app.domain.room import Status
from app.services.bots import turns
from app.services.gameplay import deadlines, moves, stand_ins, votes
from app.services.rooms import joining, lobby, room_setup
from app.services.runtime.site_time import SiteTime
from tests.support.hourglass import Hourglass
from tests.support.sites import guest, look, move, open_room, outcomes, started_room


@pytest.fixture
async def time(ctx):
    hourglass = Hourglass(ctx)

    async def think_of_nothing(_level, situation, *_):
        return (situation.game.plain_move(situation.view, situation.legal_moves),)

    ctx.bot_pool.think = think_of_nothing
    await ctx.time.tick()
    return hourglass


async def play_turn(ctx, table, seat, up_to=None):
    while (view := await look(ctx, table, seat)).my_turn:
        legal = view.position().legal_moves
        chosen = next((each for each in ("end", "pass") if each in legal), legal[0])
        if chosen == up_to:
            return view
        await move(ctx, table, seat, chosen)
    return view


async def miss_turn(ctx, time, table, seconds=60):
    await time.run(seconds)
    await turns.play_due_moves(ctx, table.id)


async def time_outs(ctx, table):
    entries = (await look(ctx, table)).log()
    return [event.seat for entry in entries for event in entry.events if isinstance(event, TimedOut)][::-1]


async def left(ctx, table, seat):
    return (await look(ctx, table)).clock.deadline(seat) - ctx.time.now()


async def refused(attempt):
    with pytest.raises(Refusal) as caught:
        await attempt
    return caught.value.reason.code


@pytest.mark.parametrize("seconds", [-1, 0, 9, 14 * DAY + 1])
async def test_a_pace_outside_the_range_is_refused(ctx, seconds):
    assert await refused(open_room(ctx, turn_seconds=seconds)) == "bad_turn_seconds"


@pytest.mark.concurrency
async def test_a_deadline_before_the_first_move_fires_once_and_a_bot_plays_that_turn(ctx, new_ctx, time):
    table = await started_room(ctx, turn_seconds=60)
    await time.run(59)
    assert await time_outs(ctx, table) == []
    await time.run(1, look=False)
    other = new_ctx(now=time)
    await asyncio.gather(deadlines.process_due_rooms(ctx), deadlines.process_due_rooms(other))
    assert await refused(move(ctx, table, 0, "sail 0 1")) == "time_out"
    await turns.play_due_moves(ctx, table.id)
    assert await time_outs(other, table) == [0]
    assert (await look(ctx, table)).awaited == (1,)
    assert await left(ctx, table, 1) == 60
    await play_turn(ctx, table, 1)
    assert (await look(ctx, table, 0)).my_turn


async def test_steps_and_undos_do_not_reset_the_clock(ctx, time):
    table = await started_room(ctx, turn_seconds=60)
    await time.run(20)
    view = await move(ctx, table, 0, "sail 0 1")
    await time.run(20)
    await moves.undo(ctx, table.users[0], table.id, view.seq)
    assert await left(ctx, table, 0) == 20


@pytest.mark.concurrency
async def test_time_in_which_no_process_ran_is_given_back_once(ctx, new_ctx, time):
    table = await started_room(ctx, turn_seconds=60)
    await time.run(20)
    time.sleep(3 * HOUR)
    restarted = [new_ctx(now=time), new_ctx(now=time)]
    assert await asyncio.gather(*(each.time.tick() for each in restarted)) == [False, False]
    assert [await left(each, table, 0) for each in restarted] == [40, 40]
    await time.run(40)
    assert await time_outs(ctx, table) == [0]


@pytest.mark.parametrize("step", [-HOUR, -10, 2.5, 10, HOUR])
async def test_a_wall_clock_that_steps_on_one_of_two_hosts_changes_no_time_left(ctx, time, step):
    table = await started_room(ctx, turn_seconds=60)
    deadline, error = (await look(ctx, table)).clock.deadline(0), timedelta(0)
    stepping = SiteTime(ctx.database, lambda: time() + error, lambda: time().timestamp())
    await stepping.tick()
    error = timedelta(seconds=step)
    for second in range(1, 9):
        time.sleep(1)
        assert deadline - stepping.now() == 60 - second
        # Each host is the first to tick in turn.
        for host in (stepping, ctx.time)[:: 1 if second % 2 else -1]:
            await host.tick()
        assert [deadline - host.now() for host in (stepping, ctx.time)] == [60 - second] * 2
        assert stepping.wall(deadline) - (time() + error) == timedelta(seconds=60 - second)


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_clock_that_is_set_between_two_runs_changes_no_time_left(ctx, new_ctx, time, step):
    table = await started_room(ctx, turn_seconds=60)
    await time.run(20)
    time.sleep(step)
    restarted = new_ctx(now=time)
    await restarted.time.tick()
    assert await left(restarted, table, 0) == 40
    await time.run(40)
    assert await time_outs(ctx, table) == [0]


async def test_a_move_as_the_laptop_wakes_is_charged_none_of_its_sleep(ctx, time):
    table = await started_room(ctx, turn_seconds=DAY)
    time.sleep(5 * DAY)
    await play_turn(ctx, table, 0)
    await ctx.time.tick()
    assert (await look(ctx, table)).clock.seats[0].bank == 2 * DAY
    assert await left(ctx, table, 1) == pytest.approx(3 * DAY, abs=3)


@pytest.mark.slow
async def test_a_move_at_the_deadline_is_played_or_timed_out_and_never_both(ctx, new_ctx, time):
    other, seen = new_ctx(now=time), set()
    table = await started_room(ctx, turn_seconds=60)

    async def after(hops, attempt):
        for _ in range(hops):
            await look(other, table)
        await attempt

    for race in range(100):
        (seat,) = (await look(ctx, table)).awaited
        view, before = await play_turn(ctx, table, seat, up_to="end"), len(await time_outs(ctx, table))
        await time.run(60, look=False)
        ending = moves.play(ctx, table.users[seat], table.id, view.seq, ["end"])
        results = await outcomes(after(race % 8, ending), after(7 - race % 8, deadlines.process_due_rooms(other)))
        moved, timed_out = results == ["ok", "ok"], len(await time_outs(ctx, table)) - before
        assert moved + timed_out == 1
        seen.add(moved)
        await turns.play_due_moves(ctx, table.id)
    assert seen == {True, False}


async def test_after_three_missed_turns_a_bot_keeps_the_seat_until_its_player_returns(ctx, new_ctx, time):
    table = await started_room(ctx, turn_seconds=60)
    for _ in range(3):
        await miss_turn(ctx, time, table)
        await play_turn(ctx, table, 1)
    await turns.play_due_moves(ctx, table.id)
    live, replayed = await look(ctx, table, 0), await look(new_ctx(now=time), table, 0)
    assert (live.table_status.away, live.awaited, await time_outs(ctx, table)) == ({0}, (1,), [0, 0, 0])
    assert (replayed.table_status, replayed.clock, replayed.game_view()) == (
        live.table_status,
        live.clock,
        live.game_view(),
    )
    await stand_ins.reclaim_seat(ctx, table.users[0], table.id)
    await play_turn(ctx, table, 1)
    assert (await look(ctx, table, 0)).my_turn


async def test_a_turn_played_in_between_forgives_the_missed_ones(ctx, time):
    table = await started_room(ctx, turn_seconds=60)
    for missed in (True, True, False, True, True):
        await (miss_turn(ctx, time, table) if missed else play_turn(ctx, table, 0))
        await play_turn(ctx, table, 1)
    assert (await look(ctx, table, 0)).my_turn


async def test_a_game_that_all_have_left_waits_for_them_and_is_then_closed(ctx, time):
    table = await started_room(ctx, turn_seconds=60)
    for _ in range(6):
        await miss_turn(ctx, time, table)
    seq = (await look(ctx, table)).seq
    await miss_turn(ctx, time, table, DAY - 1)
    view = await look(ctx, table)
    assert (view.status, view.seq, view.control.halted) == (Status.PLAYING, seq, True)
    await time.run(1)
    assert (await look(ctx, table)).status is Status.ABANDONED
    assert await refused(stand_ins.reclaim_seat(ctx, table.users[0], table.id)) == "game_abandoned"


async def test_a_weekend_away_every_week_costs_no_turn(ctx, time):
    table = await started_room(ctx, turn_seconds=DAY)
    for hours in [62, 10, 14, 10, 8] * 3:
        await time.run(hours * HOUR)
        await play_turn(ctx, table, 0)
        await play_turn(ctx, table, 1)
    assert await time_outs(ctx, table) == []
    await time.run(3 * DAY)
    assert await time_outs(ctx, table) == [0]


async def test_a_holiday_stops_one_clock_whether_or_not_the_turn_has_come(ctx, time):
    table = await started_room(ctx, turn_seconds=DAY)
    await votes.take_holiday(ctx, table.users[0], table.id, 2)
    await votes.take_holiday(ctx, table.users[1], table.id, 7)
    assert await left(ctx, table, 0) == 5 * DAY
    await time.run(DAY)
    await play_turn(ctx, table, 0)
    assert await left(ctx, table, 1) == 9 * DAY
    assert await refused(votes.take_holiday(ctx, table.users[0], table.id, 6)) == "bad_holiday"
    assert await refused(votes.take_holiday(ctx, table.users[1], table.id, 1)) == "holidays_used"
    live = await started_room(ctx, turn_seconds=HOUR)
    assert await refused(votes.take_holiday(ctx, live.users[0], live.id, 1)) == "no_holidays"


async def test_a_holiday_asked_for_twice_is_taken_once_but_can_be_extended_later(ctx, time):
    room_id, (ada, _) = table = await started_room(ctx, turn_seconds=DAY)
    for _ in range(2):
        view = await votes.take_holiday(ctx, ada, room_id, 3)
        await time.run(1)
    assert (view.clock.seats[0].holidays, view.seq, await left(ctx, table, 0)) == (4, 2, 6 * DAY - 2)
    await time.run(DAY)
    assert (await votes.take_holiday(ctx, ada, room_id, 3)).clock.seats[0].holidays == 1


async def test_coming_back_early_refunds_whole_days_and_the_clock_runs_on_where_it_stood(ctx, new_ctx, time):
    room_id, (ada, _) = table = await started_room(ctx, turn_seconds=DAY)
    await time.run(HOUR)
    await votes.take_holiday(ctx, ada, room_id, 5)
    await time.run(DAY + HOUR)
    for _ in range(2):
        view = await votes.end_holiday(ctx, ada, room_id)
    assert (view.clock.seats[0].holidays, view.seq, await left(ctx, table, 0)) == (5, 3, 3 * DAY - HOUR)
    assert (await look(new_ctx(now=time), table)).clock == view.clock
    await time.run(3 * DAY - HOUR)
    assert await time_outs(ctx, table) == [0]


async def test_a_short_holiday_costs_a_day_and_does_not_refill_the_time_bank(ctx, time):
    room_id, (ada, _) = table = await started_room(ctx, turn_seconds=DAY)
    await time.run(2 * DAY)
    await votes.take_holiday(ctx, ada, room_id, 7)
    await play_turn(ctx, table, 0)
    own = (await votes.end_holiday(ctx, ada, room_id)).clock.seats[0]
    assert (own.bank, own.holidays) == (DAY, 6)


async def test_a_pause_stops_a_holiday_too(ctx, time):
    room_id, (ada, ben) = table = await started_room(ctx, turn_seconds=DAY)
    await votes.take_holiday(ctx, ben, room_id, 7)
    for user in (ada, ben):
        await votes.vote(ctx, user, room_id, Motion.PAUSE)
    await time.run(7 * DAY)
    await votes.resume(ctx, ada, room_id)
    await play_turn(ctx, table, 0)
    assert await left(ctx, table, 1) == (7 + 3) * DAY


async def test_a_pause_needs_everyone_and_keeps_the_time_that_was_left(ctx, time):
    room_id, (ada, ben, cy) = table = await started_room(ctx, 3, turn_seconds=60)
    for user in (ada, ada, ben):
        await votes.vote(ctx, user, room_id, Motion.PAUSE)
    assert await refused(votes.vote(ctx, cy, room_id, Motion.ABANDON)) == "other_motion"
    await time.run(10)
    await votes.vote(ctx, cy, room_id, Motion.PAUSE)
    await time.run(DAY)
    assert await refused(move(ctx, table, 0, "sail 0 1")) == "game_paused"
    assert not (await lobby.list_rooms(ctx, of=ada)).items[0].waits_for(ada.id)
    await votes.resume(ctx, ben, room_id)
    assert await left(ctx, table, 0) == 50
    assert (await lobby.list_rooms(ctx, of=ada)).items[0].deadline_for(ada.id) == ctx.time.now() + 50


async def test_a_proposal_makes_no_move_stale_and_outlasts_an_undo(ctx, time):
    room_id, (ada, ben) = table = await started_room(ctx)
    seen = await move(ctx, table, 0, "sail 0 1")
    await votes.vote(ctx, ben, room_id, Motion.ABANDON)
    view = await moves.undo(ctx, ada, room_id, seen.seq)
    assert (view.table_status.motion, [entry.seat for entry in view.log()]) == (Motion.ABANDON, [1])
    await votes.decline(ctx, ada, room_id)
    assert (await votes.vote(ctx, ada, room_id, Motion.ABANDON)).status is Status.PLAYING
    assert (await votes.vote(ctx, ben, room_id, Motion.ABANDON)).status is Status.ABANDONED
    assert await refused(moves.resign(ctx, ada, room_id)) == "game_abandoned"


async def test_without_a_deadline_a_player_silent_for_14_days_can_be_replaced(ctx, time):
    room_id, (ada, ben) = table = await started_room(ctx)
    await time.run(14 * DAY - 1)
    assert await refused(stand_ins.replace_inactive(ctx, ben, room_id, 0)) == "not_silent"
    await time.run(1)
    assert await refused(stand_ins.replace_inactive(ctx, await guest(ctx), room_id, 0)) == "not_seated"
    assert await refused(stand_ins.replace_inactive(ctx, ada, room_id, 1)) == "not_silent"
    await stand_ins.replace_inactive(ctx, ben, room_id, 0)
    await turns.play_due_moves(ctx, room_id)
    assert (await look(ctx, table, 1)).my_turn
    await time.run(90 * DAY)
    assert (await look(ctx, table)).status is Status.ABANDONED


async def test_a_room_that_never_starts_is_closed_after_14_idle_days(ctx, time):
    idle, busy = await open_room(ctx, 1), await open_room(ctx, 1)
    time.sleep(DAY)
    await joining.join(ctx, await guest(ctx), busy.id)
    time.sleep(13 * DAY + 1)
    await deadlines.close_idle_rooms(ctx)
    assert [(await look(ctx, each)).status for each in (idle, busy)] == [Status.ABANDONED, Status.OPEN]


async def test_a_room_can_start_by_itself_when_full(ctx):
    table = await open_room(ctx, 2, seats=3, turn_seconds=DAY, auto_start=True)
    late = [await guest(ctx, name) for name in ("Cy", "Di")]
    assert (await look(ctx, table)).status is Status.OPEN
    assert await outcomes(*(joining.join(ctx, user, table.id) for user in late)) == ["already_started", "ok"]
    assert (await look(ctx, table)).awaited == (0,)


async def test_a_rated_room_does_not_start_with_guests(ctx):
    table = await open_room(ctx, 2, rated=True, auto_start=True)
    assert await refused(room_setup.start(ctx, table.users[0], table.id)) == "rated_needs_accounts"
