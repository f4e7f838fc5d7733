import asyncio

import pytest

from app.services.admin import repairs
from app.services.bots import turns
from app.services.gameplay import moves, standing_orders
from tests.support.admin import member, order
from tests.support.refusals import refused
from tests.support.sites import look, move, started_room

TO_SICILY = ["sail 3 civitavecchia", "sail 3 naples", "sail 3 sicily"]


async def voyage(ctx, *queued):
    """Seat 1 sends galley 3 through Sicily, where seat 0 has a galley, to Corfu and beyond."""
    table = await started_room(ctx, game="serenissima")
    for seat, *texts in (
        (0, "bid 100"),
        (1, "bid 0"),
        (0, "place 1", *["shift sailor garrison 1"] * 2, "end"),
        (1, *["shift sailor garrison 3"] * 4, "end"),
        (0, "sail 1 ragusa", "sail 1 corfu", "sail 1 sicily", "end"),
    ):
        for text in texts:
            await move(ctx, table, seat, text)
    seq = (await look(ctx, table)).seq
    await moves.play(ctx, table.users[1], table.id, seq, [*TO_SICILY, "sail 3 corfu"], *queued)
    return table


async def zone_after_the_server(ctx, table):
    await turns.play_due_moves(ctx, table.id)
    return (await look(ctx, table)).game_view().table.galley(3).zone


async def test_a_galley_that_may_pass_sails_on_once_in_any_process_and_an_undo_stands(ctx, new_ctx):
    table = await voyage(ctx, ["sail 3 ragusa"])
    await standing_orders.save(ctx, table.users[1], table.id, {"prize": "sink"}, [])
    assert await zone_after_the_server(ctx, table) == "sicily"
    allowed = await move(ctx, table, 0, "allow")

    await asyncio.gather(*(turns.play_due_moves(new_ctx(), table.id) for _ in range(2)))

    assert await zone_after_the_server(ctx, table) == "ragusa"
    await moves.undo(ctx, table.users[1], table.id, allowed.seq + 1)
    assert await zone_after_the_server(ctx, table) == "corfu"


@pytest.mark.parametrize(
    ("answer", "queued", "zone"),
    [("refuse", ["sail 3 ragusa"], "sicily"), ("allow", ["sail 3 ragusa", "nonsense"], "corfu")],
)
async def test_a_voyage_that_is_stopped_or_impossible_leaves_the_turn_to_its_player(ctx, answer, queued, zone):
    table = await voyage(ctx, queued)
    await move(ctx, table, 0, answer)
    assert await zone_after_the_server(ctx, table) == zone
    assert (await look(ctx, table)).awaited == (1,)


async def test_a_queue_as_release_0_2_0_stored_it_is_played(ctx):
    table = await voyage(ctx, ["end"])
    stored = f'{{"seq": {(await look(ctx, table)).seq}, "groups": [["sail 3 ragusa"]]}}'
    async with ctx.database.write() as connection:
        await connection.exec_driver_sql(f"UPDATE orders SET queued = '{stored}' WHERE room_id = '{table.id}'")
    await move(ctx, table, 0, "allow")
    assert await zone_after_the_server(ctx, table) == "ragusa"


async def test_queued_groups_are_played_in_order(ctx):
    table = await voyage(ctx, ["sail 3 ragusa"], ["end"])
    await move(ctx, table, 0, "allow")
    assert await zone_after_the_server(ctx, table) == "ragusa"
    assert [entry.move for entry in (await look(ctx, table)).log()][:3] == ["end", "sail 3 ragusa", "allow"]


async def test_a_rewind_forgets_the_voyage(ctx):
    table = await voyage(ctx, ["sail 3 ragusa"])
    allowed = await move(ctx, table, 0, "allow")
    assert await zone_after_the_server(ctx, table) == "ragusa"
    await repairs.rewind(ctx, await order(ctx, await member(ctx, "Admin", admin=True), table), allowed.seq)
    assert await zone_after_the_server(ctx, table) == "corfu"


async def test_what_is_no_move_cannot_be_queued(ctx):
    table, murano = await started_room(ctx, game="serenissima"), await started_room(ctx)
    for code, where, queued in (
        ("resign_is_no_move", table, ["Resign"]),
        ("no_move", table, ["end"] * 12),
        ("cannot_queue", table, ["\0"]),
        ("cannot_queue", table, ["x" * 101]),
        ("cannot_queue", murano, ["end"]),
    ):
        with refused(code):
            await moves.play(ctx, where.users[0], where.id, 1, ["bid 0"], queued)
