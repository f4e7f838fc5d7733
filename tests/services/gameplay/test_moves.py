import pytest

from app.domain import catalogue
from app.domain.record import replay
from app.services.bots import turns
from app.services.gameplay import moves as move_service
from app.services.gameplay import records
from app.services.rooms import room_setup
from tests.support.auction import Auction
from tests.support.refusals import refused
from tests.support.sites import look, move, open_room, outcomes, started_room


async def test_a_move_needs_a_started_game_a_seat_the_turn_and_the_present_seq(ctx):
    room_id, (ada, ben) = table = await open_room(ctx)
    with refused("not_started"):
        await move(ctx, table, 0, "sail 0 1")
    await room_setup.start(ctx, ada, room_id)
    for user, seq, moves, code in [
        (None, 1, ["sail 0 1"], "not_seated"),
        (ben, 1, ["sail 0 1"], "not_your_turn"),
        (ada, 0, ["sail 0 1"], "stale"),
        (ada, 2, ["sail 0 1"], "stale"),
        (ada, 1, [], "no_move"),
        (ada, 1, ["end"] * 13, "no_move"),
        (ada, 1, [" Resign"], "resign_is_no_move"),
    ]:
        with refused(code):
            await move_service.play(ctx, user, room_id, seq, moves)
    assert (await look(ctx, table)).seq == 1


async def test_moves_sent_together_are_all_played_or_none(ctx, new_ctx):
    table = await started_room(ctx)
    before = (await look(ctx, table)).game_view()
    with refused("wrong_quay"):
        await move(ctx, table, 0, "sail 2 4", "gold")
    assert (await look(ctx, table)).game_view() == (await look(new_ctx(), table)).game_view() == before
    view = await move(ctx, table, 0, "sail 2 4", "buy factory", "end")
    assert (view.seq, view.to_move, view.position().money) == (2, (1,), (4, 5))


async def test_a_move_can_be_undone_after_a_restart(ctx, new_ctx):
    table = await started_room(ctx)
    before = (await look(ctx, table)).game_view()
    assert (await move(ctx, table, 0, "sail 0 1")).can_undo
    await move_service.undo(new_ctx(), table.users[0], table.id, 2)
    view = await look(ctx, table)
    assert (view.seq, view.game_view(), list(view.log())) == (3, before, [])


async def test_the_record_comes_only_at_the_end_and_replays_to_the_live_state(ctx):
    table = await started_room(ctx, 3)
    await move(ctx, table, 0, "sail 2 3")
    await move_service.undo(ctx, table.users[0], table.id, 2)
    await move(ctx, table, 0, "sail 0 1", "buy shop")
    await move_service.resign(ctx, table.users[0], table.id)
    await turns.play_due_moves(ctx, table.id)
    with refused("not_finished"):
        await records.record_of(ctx, table.id)
    live = await move_service.resign(ctx, table.users[2], table.id)
    record = records.read_record((await records.record_of(ctx, table.id)).model_dump_json().encode())
    assert [each.move for each in record.moves] == ["sail 0 1", "buy shop", "resign", "end", "resign"]
    *_, last = replay(record)
    assert (last.view(2), last.position()) == (live.game_view(), live.position())


@pytest.mark.concurrency
async def test_sealed_bids_sent_at_once_all_count_and_the_answer_comes_out_of_turn(ctx, new_ctx, monkeypatch):
    monkeypatch.setitem(catalogue.GAMES, "auction", Auction())
    table = await started_room(ctx, 3, game="auction", options={"purse": 9})
    bids = [move_service.play(new_ctx(), table.users[seat], table.id, 1, [f"bid {7 + seat}"]) for seat in (0, 1)]
    assert await outcomes(*bids) == ["ok", "ok"]
    rival = await look(ctx, table, 2)
    assert ([entry.move for entry in rival.log()], rival.position().money) == ([None, None], (9, 9, 9))
    with refused("stale"):
        await move_service.play(ctx, table.users[0], table.id, 1, ["bid 1"])
    opened = await move_service.play(ctx, table.users[2], table.id, 1, ["bid 0"])
    assert (opened.position().money, opened.to_move) == ((9, 1, 9), (2,))
    assert (await move(ctx, table, 2, "yield")).position().scores == (0, 2, 0)
    await move_service.resign(ctx, table.users[1], table.id)
    await turns.play_due_moves(ctx, table.id)
    assert (await look(new_ctx(), table)).to_move == (0, 2)
