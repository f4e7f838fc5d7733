from app import bootstrap
from app.services.bots import turns
from app.services.bots.dispatcher import Dispatcher
from app.services.gameplay import moves
from tests.support.refusals import refused
from tests.support.sites import later, look, move, started_room, until


async def test_a_resigned_player_can_neither_move_nor_host(ctx):
    table = await started_room(ctx, 3)
    view = await moves.resign(ctx, table.users[0], table.id)
    assert (view.my_turn, view.position().legal_moves, view.host_seat) == (False, [], 1)
    with refused("seat_resigned"):
        await move(ctx, table, 0, "sail 0 1")


async def test_a_resigned_seat_cannot_win_however_well_it_stands(ctx):
    table = await started_room(ctx)
    await move(ctx, table, 0, "sail 0 1", "pass")
    view = await moves.resign(ctx, table.users[0], table.id)
    assert (view.status, view.position().money, view.position().winners) == ("finished", (6, 5), (1,))


async def test_the_server_plays_on_through_two_resigned_seats(ctx):
    table = await started_room(ctx, 4)
    for seat in (1, 2):
        await moves.resign(ctx, table.users[seat], table.id)
    assert ctx.bot_queue.empty()
    await move(ctx, table, 0, "sail 0 1", "pass", "end")
    await turns.play_due_moves(ctx, ctx.bot_queue.get_nowait())
    assert (await look(ctx, table)).to_move == (3,)


async def test_a_turn_left_to_the_server_is_played_after_a_restart(ctx, new_ctx):
    table = await started_room(ctx, 3)
    await move(ctx, table, 0, "sail 0 1", "pass")
    await moves.resign(ctx, table.users[0], table.id)
    restarted = new_ctx(now=later(3))
    async with bootstrap.running(restarted):
        view = await until(await restarted.rooms.get_current(table.id), lambda view: view.to_move == (1,))
    assert next(view.log()).move == "end"
    ctx.bot_queue.get_nowait()
    ctx.now = later(60)
    await Dispatcher(ctx).maintain_leases()
    assert ctx.bot_queue.empty()
