import pytest

from app.services.errors import StorageDown
from app.services.gameplay import moves as move_service
from app.services.rooms import joining, room_setup
from tests.support.sites import guest, look, move, open_room, outcomes, started_room


async def two_processes(ctx, new_ctx, table):
    other = new_ctx()
    for each in (ctx, other):
        await look(each, table)
    return ctx, other


@pytest.mark.concurrency
async def test_of_two_processes_that_race_with_a_move_one_wins_whole(ctx, new_ctx):
    table = await started_room(ctx)
    contexts = await two_processes(ctx, new_ctx, table)
    voyages = (["sail 2 4", "buy factory"], ["sail 11 12", "buy special"])
    race = [
        move_service.play(each, table.users[0], table.id, 1, moves)
        for each, moves in zip(contexts, voyages, strict=True)
    ]
    assert await outcomes(*race) == ["ok", "stale"]
    first, second = (each.rooms.peek(table.id).view(None) for each in contexts)
    assert first.game_view() == second.game_view()
    assert [entry.move for entry in first.log()][::-1] in voyages


@pytest.mark.concurrency
async def test_two_processes_never_give_away_the_last_seat_twice(ctx, new_ctx):
    table = await open_room(ctx, 1)
    joins = [joining.join(each, await guest(ctx), table.id) for each in await two_processes(ctx, new_ctx, table)]
    assert await outcomes(*joins) == ["ok", "room_full"]
    assert len((await look(new_ctx(), table)).room.seats) == 2


async def test_a_start_includes_a_player_who_joined_through_another_process(ctx, new_ctx):
    table = await open_room(ctx, seats=3)
    await joining.join(new_ctx(), await guest(ctx), table.id)
    await room_setup.start(ctx, table.users[0], table.id)
    assert (await look(new_ctx(), table)).position().scores == (5, 5, 5)


async def test_a_process_that_is_behind_rereads_the_log_before_it_refuses(ctx, new_ctx):
    table = await started_room(ctx)
    await move(new_ctx(), table, 0, "sail 0 1", "pass", "end")
    assert (await move_service.play(ctx, table.users[1], table.id, 2, ["sail 2 3"])).seq == 3


@pytest.mark.concurrency
async def test_moves_of_many_rooms_are_committed_together_and_a_loser_harms_no_other(ctx, new_ctx):
    games = [await started_room(ctx) for _ in range(3)]
    await move(new_ctx(), games[1], 0, "sail 2 3")
    race = [move_service.play(ctx, each.users[0], each.id, 1, ["sail 0 1"]) for each in games]
    assert await outcomes(*race) == ["ok", "ok", "stale"]
    restarted = new_ctx()
    assert [next((await look(restarted, each)).log()).move for each in games] == ["sail 0 1", "sail 2 3", "sail 0 1"]


@pytest.mark.parametrize(("took_effect", "retry"), [(True, "stale"), (False, "ok")])
@pytest.mark.concurrency
async def test_after_a_commit_whose_outcome_is_unknown_the_log_decides(ctx, monkeypatch, took_effect, retry):
    table = await started_room(ctx)
    commit = ctx.log_writer.commit

    async def commit_and_lose_the_connection(rows):
        if took_effect:
            await commit(rows)
        raise StorageDown("cut off")

    with monkeypatch.context() as patch:
        patch.setattr(ctx.log_writer, "commit", commit_and_lose_the_connection)
        with pytest.raises(StorageDown):
            await move(ctx, table, 0, "sail 0 1")
    assert ctx.rooms.peek(table.id).view(None).seq == 1, "nobody may be shown what is not known to be durable"
    assert await outcomes(move_service.play(ctx, table.users[0], table.id, 1, ["sail 0 1"])) == [retry]
    assert [entry.move for entry in (await look(ctx, table)).log()] == ["sail 0 1"]
