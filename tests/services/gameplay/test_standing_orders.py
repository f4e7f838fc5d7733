import asyncio

import pytest

from app import bootstrap
from app.domain.log_entries import Motion
from app.services.admin import repairs
from app.services.bots import turns
from app.services.bots.dispatcher import Dispatcher
from app.services.gameplay import moves, standing_orders, votes
from app.storage.gameplay import standing_orders as stored_orders
from tests.support.admin import member, order
from tests.support.refusals import refused
from tests.support.sites import guest, later, look, move, open_room, started_room, until

HOUR = 3600
on_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


async def buying(ctx, **choices):
    """Seat 0 is first, and is to buy."""
    table = await started_room(ctx, game="serenissima", **choices)
    for seat, text in ((0, "bid 100"), (1, "bid 0"), (0, "place 1")):
        await move(ctx, table, seat, text)
    return table


async def asked_to_let_pass(ctx, **choices):
    """Seat 1 wants to sail on from Sicily, where seat 0 has a galley."""
    table = await buying(ctx, **choices)
    await move(ctx, table, 0, *["shift sailor garrison 1"] * 2, "end")
    await move(ctx, table, 1, *["shift sailor garrison 3"] * 4, "end")
    await move(ctx, table, 0, "sail 1 ragusa", "sail 1 corfu", "sail 1 sicily", "end")
    await move(ctx, table, 1, "sail 3 civitavecchia", "sail 3 naples", "sail 3 sicily", "sail 3 malta")
    return table


async def after_the_server(ctx, table):
    """The latest move, and who is awaited."""
    await turns.play_due_moves(ctx, table.id)
    view = await look(ctx, table)
    return next(entry.move for entry in view.log() if entry.move), view.awaited


async def marked_rooms(new_ctx):
    other = new_ctx(now=later(10))
    await Dispatcher(other).maintain_leases()
    return other.bot_queue.qsize()


@on_sqlite
@pytest.mark.parametrize(("turn_seconds", "answered"), [(None, False), (HOUR - 1, False), (HOUR, True)])
async def test_without_orders_a_slow_room_answers_and_any_other_asks(ctx, turn_seconds, answered):
    table = await asked_to_let_pass(ctx, turn_seconds=turn_seconds)
    assert await after_the_server(ctx, table) == (("allow", (1,)) if answered else ("sail 3 malta", (0,)))


async def test_ask_me_waits_and_a_new_order_answers_the_waiting_question_even_after_a_crash(ctx, new_ctx):
    table = await asked_to_let_pass(ctx, turn_seconds=HOUR)
    await standing_orders.save(ctx, table.users[0], table.id, {"passage.1": "ask"}, [])
    assert await after_the_server(ctx, table) == ("sail 3 malta", (0,))
    assert await marked_rooms(new_ctx) == 0
    await standing_orders.save(ctx, table.users[0], table.id, {"passage.1": "refuse"}, [])
    restarted = new_ctx(now=later(3))
    async with bootstrap.running(restarted):
        view = await until(await restarted.rooms.get_current(table.id), lambda view: view.awaited == (1,))
    assert next(view.log())[1:3] == (0, "refuse")


@pytest.mark.concurrency
async def test_a_question_that_a_crash_left_open_is_answered_once_by_two_processes(ctx, new_ctx):
    table = await asked_to_let_pass(ctx, turn_seconds=HOUR)
    assert await marked_rooms(new_ctx) == 1
    await asyncio.gather(*(turns.play_due_moves(new_ctx(), table.id) for _ in range(2)))
    assert [entry.move for entry in (await look(ctx, table)).log()][:2] == ["allow", "sail 3 malta"]


async def test_a_look_at_an_earlier_turn_leaves_the_mark_of_a_later_one(ctx, new_ctx):
    table = await buying(ctx)
    live = await ctx.rooms.get(table.id)
    earlier = live.session
    await move(ctx, table, 0, "end")
    assert not await standing_orders.play_due_order(ctx, live.room, earlier)
    assert await marked_rooms(new_ctx) == 1


@on_sqlite
async def test_passed_phases_are_ended_as_they_come_and_the_rest_are_not(ctx):
    table = await buying(ctx)
    await standing_orders.save(ctx, table.users[1], table.id, {}, ["1.buy", "2.bid"])
    await move(ctx, table, 0, "end")
    assert await after_the_server(ctx, table) == ("end", (0,))
    await move(ctx, table, 0, "end")
    assert (await after_the_server(ctx, table))[1] == (1,)
    await move(ctx, table, 1, "end")
    assert (await after_the_server(ctx, table))[1] == (0,)
    assert (await look(ctx, table, 1)).game_view().my_bid == 0
    assert (await standing_orders.get(ctx, table.users[1], table.id)).passes == []


@on_sqlite
async def test_orders_wait_while_the_game_is_paused(ctx):
    table = await asked_to_let_pass(ctx, turn_seconds=HOUR)
    for user in table.users:
        await votes.vote(ctx, user, table.id, Motion.PAUSE)
    assert await after_the_server(ctx, table) == ("sail 3 malta", ())
    await votes.resume(ctx, table.users[0], table.id)
    assert await after_the_server(ctx, table) == ("allow", (1,))


@on_sqlite
async def test_orders_are_private_and_change_nothing_in_the_game(ctx):
    table = await buying(ctx)
    before = await look(ctx, table, 1)
    await standing_orders.save(ctx, table.users[0], table.id, {"prize": "sink"}, ["1.sell"])
    theirs = await standing_orders.get(ctx, table.users[1], table.id)
    assert (theirs.view.seq, set(theirs.choices.values()), theirs.passes) == (before.seq, {"ask"}, [])
    with refused("not_seated"):
        await standing_orders.get(ctx, await guest(ctx), table.id)


@on_sqlite
async def test_nobody_inherits_the_orders_of_a_seats_earlier_holder(ctx):
    table, gone = await buying(ctx), await guest(ctx)
    async with ctx.database.write() as connection:
        await stored_orders.replace(
            connection, stored_orders.SeatOrders(table.id, 0, gone.id, {"prize": "sink"}, ["1.buy"])
        )
    assert (await standing_orders.get(ctx, table.users[0], table.id)).choices["prize"] == "ask"
    assert await after_the_server(ctx, table) == ("place 1", (0,))


@on_sqlite
async def test_a_bad_order_says_why_and_keeps_those_given_before(ctx):
    table = await buying(ctx)
    ada = table.users[0]
    await standing_orders.save(ctx, ada, table.id, {"price.1": "300"}, [])
    for choices, passes, code in (
        ({"price.0": "100"}, [], "unknown_order"),
        ({"price.1": "400"}, [], "unknown_order_choice"),
        ({}, ["1.buy"], "phase_not_coming"),
        ({}, ["3.buy"], "phase_not_coming"),
    ):
        with refused(code):
            await standing_orders.save(ctx, ada, table.id, choices, passes)
    assert (await standing_orders.get(ctx, ada, table.id)).choices["price.1"] == "300"


@on_sqlite
async def test_orders_are_for_a_player_in_a_running_game_that_takes_them(ctx):
    three = await started_room(ctx, 3, game="serenissima")
    await moves.resign(ctx, three.users[0], three.id)
    for table, code in (
        (await started_room(ctx), "no_orders"),
        (await open_room(ctx, game="serenissima"), "orders_closed"),
        (three, "seat_resigned"),
    ):
        with refused(code):
            await standing_orders.save(ctx, table.users[0], table.id, {}, [])


async def test_a_phase_that_was_passed_ahead_is_the_players_again_after_a_rewind(ctx):
    table, admin = await buying(ctx, turn_seconds=86_400), await member(ctx, "Root", admin=True)
    await standing_orders.save(ctx, table.users[1], table.id, {}, ["1.buy"])
    seq = (await move(ctx, table, 0, "end")).seq
    await turns.play_due_moves(ctx, table.id)
    assert (await look(ctx, table)).awaited == (0,)

    await repairs.rewind(ctx, await order(ctx, admin, table), seq)
    await turns.play_due_moves(ctx, table.id)

    assert (await look(ctx, table)).awaited == (1,)
