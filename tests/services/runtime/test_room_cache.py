import asyncio

import pytest

from app.services.gameplay import moves
from app.services.rooms import lobby
from app.services.users import guests
from tests.support.refusals import refused
from tests.support.sites import look, move, outcomes, started_room

DAMAGE = {
    "an illegal move": """UPDATE log SET data = '{"moves": [{"move": "sail 0 9"}]}' WHERE seq = 2 AND""",
    "a move that is no text": """UPDATE log SET data = '{"moves": [{"move": 7}]}' WHERE seq = 2 AND""",
    "another shape": "UPDATE log SET data = '[]' WHERE seq = 2 AND",
    "an unknown kind": "UPDATE log SET kind = 'spell' WHERE seq = 2 AND",
    "a seat that is not there": "UPDATE log SET kind = 'relink', seat = 7 WHERE seq = 3 AND",
    "no start": "DELETE FROM log WHERE seq = 1 AND",
    "a gap": "DELETE FROM log WHERE seq = 2 AND",
    "no rows": "DELETE FROM log WHERE",
}


async def damaged_room(ctx, statement):
    table = await started_room(ctx)
    await move(ctx, table, 0, "sail 0 1")
    await move(ctx, table, 0, "sail 2 3")
    async with ctx.database.write() as connection:
        await connection.exec_driver_sql(f"{statement} room_id = '{table.id}'")
    return table


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_log_harms_only_its_room(ctx, new_ctx, caplog, damage):
    damaged, sound = await damaged_room(ctx, DAMAGE[damage]), await started_room(ctx)
    restarted = new_ctx()
    attempts = (look(restarted, damaged), moves.resign(restarted, damaged.users[0], damaged.id))
    assert await outcomes(*attempts) == ["room_damaged"] * 2
    assert damaged.id in caplog.text
    assert (await move(restarted, sound, 0, "sail 0 1")).seq == 2
    assert len((await lobby.list_rooms(restarted, of=damaged.users[0])).items) == 1


async def test_a_player_of_a_damaged_room_can_still_change_their_name(ctx, new_ctx):
    table, restarted = await damaged_room(ctx, DAMAGE["no start"]), new_ctx()
    with refused("room_damaged"):
        await look(restarted, table)
    assert (await guests.rename(restarted, table.users[0], "Adele")).name == "Adele"


async def test_a_seat_is_present_until_its_last_tab_closes(ctx):
    table = await started_room(ctx)
    live = await ctx.rooms.get_current(table.id)
    with live.watched_by(table.users[1], asyncio.Event()), live.watched_by(None, asyncio.Event()):
        with live.watched_by(table.users[1], asyncio.Event()):
            assert live.view(None).online == {1}
        assert live.view(None).online == {1}
    assert live.view(None).online == set()
