import pytest

from app.services.errors import StorageDown
from app.services.gameplay import moves as move_service
from app.services.rooms import joining, room_setup
from tests.support.sites import guest, look, move, open_room, outcomes, started_room


async def two_processes(site, new_site, table):
    other = new_site()
    for each in (site, other):
        await look(each, table)
    return site, other


async def test_of_two_processes_that_race_with_a_move_one_wins_whole(site, new_site):
    table = await started_room(site)
    sites = await two_processes(site, new_site, table)
    voyages = (["sail 2 4", "buy factory"], ["sail 11 12", "buy special"])
    race = [
        move_service.play(each, table.users[0], table.id, 1, moves) for each, moves in zip(sites, voyages, strict=True)
    ]
    assert await outcomes(*race) == ["ok", "stale"]
    first, second = (each.rooms.peek(table.id).view(None) for each in sites)
    assert first.game_view() == second.game_view()
    assert [entry.move for entry in first.log()][::-1] in voyages


async def test_two_processes_never_give_away_the_last_seat_twice(site, new_site):
    table = await open_room(site, 1)
    joins = [joining.join(each, await guest(site), table.id) for each in await two_processes(site, new_site, table)]
    assert await outcomes(*joins) == ["ok", "room_full"]
    assert len((await look(new_site(), table)).room.seats) == 2


async def test_a_start_includes_a_player_who_joined_through_another_process(site, new_site):
    table = await open_room(site, seats=3)
    await joining.join(new_site(), await guest(site), table.id)
    await room_setup.start(site, table.users[0], table.id)
    assert (await look(new_site(), table)).position().scores == (5, 5, 5)


async def test_a_process_that_is_behind_rereads_the_log_before_it_refuses(site, new_site):
    table = await started_room(site)
    await move(new_site(), table, 0, "sail 0 1", "pass", "end")
    assert (await move_service.play(site, table.users[1], table.id, 2, ["sail 2 3"])).seq == 3


async def test_moves_of_many_rooms_are_committed_together_and_a_loser_harms_no_other(site, new_site):
    games = [await started_room(site) for _ in range(3)]
    await move(new_site(), games[1], 0, "sail 2 3")
    race = [move_service.play(site, each.users[0], each.id, 1, ["sail 0 1"]) for each in games]
    assert await outcomes(*race) == ["ok", "ok", "stale"]
    restarted = new_site()
    assert [next((await look(restarted, each)).log()).move for each in games] == ["sail 0 1", "sail 2 3", "sail 0 1"]


@pytest.mark.parametrize(("took_effect", "retry"), [(True, "stale"), (False, "ok")])
async def test_after_a_commit_whose_outcome_is_unknown_the_log_decides(site, monkeypatch, took_effect, retry):
    table = await started_room(site)
    commit = site.writer.commit

    async def commit_and_lose_the_connection(rows):
        if took_effect:
            await commit(rows)
        raise StorageDown

    with monkeypatch.context() as patch:
        patch.setattr(site.writer, "commit", commit_and_lose_the_connection)
        with pytest.raises(StorageDown):
            await move(site, table, 0, "sail 0 1")
    assert site.rooms.peek(table.id).view(None).seq == 1, "nobody may be shown what is not known to be durable"
    assert await outcomes(move_service.play(site, table.users[0], table.id, 1, ["sail 0 1"])) == [retry]
    assert [entry.move for entry in (await look(site, table)).log()] == ["sail 0 1"]
