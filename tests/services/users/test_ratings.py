import asyncio
import random

import pytest
from openskill.models import PlackettLuce

from app.domain import catalogue
from app.domain.log_entries import RepairKind, Replaced, Returned, TimedOut
from app.services.admin import users
from app.services.gameplay import history, moves, records, stand_ins
from app.services.rooms import joining, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.users import accounts, guest_merge, profiles, ratings
from app.storage.database import StorageDown
from app.storage.users import rating_updates
from app.storage.users import users as user_store
from tests.support.accounts import PASSWORD
from tests.support.auction import Auction
from tests.support.refusals import refused
from tests.support.results import note, players, repair, rewind, seated, win, won
from tests.support.sites import guest, look, move, outcomes


@pytest.fixture(autouse=True)
def auction(monkeypatch):
    monkeypatch.setitem(catalogue.GAMES, "auction", Auction())


async def board(ctx, game="auction"):
    best, _ = await ratings.leaderboard(ctx, game)
    return {each.user.name: (round(each.rating, 6), each.games) for each in best}


def by_openskill(*games):
    """Each game is its players' places by name."""
    model, known = PlackettLuce(), {}
    for places in games:
        teams = [[known.get(name, (model.rating(), 0))[0]] for name in places]
        for name, (rating,) in zip(places, model.rate(teams, list(places.values())), strict=True):
            known[name] = (rating, known.get(name, (None, 0))[1] + 1)
    return {name: (round(1000 + 40 * rating.ordinal(), 6), games) for name, (rating, games) in known.items()}


async def test_only_rated_games_count_and_each_game_has_its_own_ratings(ctx):
    ada, ben = pair = await players(ctx, "Ada", "Ben")
    casual = await won(ctx, pair, 0, rated=False)
    assert (await board(ctx), await ratings.of_room(ctx, casual.id)) == ({}, [])
    table = await won(ctx, pair, 1)
    await moves.resign(ctx, ben, (await seated(ctx, pair, "murano")).id)
    assert await board(ctx) == by_openskill({"Ada": 2, "Ben": 1})
    assert await board(ctx, "murano") == by_openskill({"Ada": 1, "Ben": 2})
    assert [(each.user.name, each.change) for each in await ratings.of_room(ctx, table.id)] == [
        ("Ben", 138),
        ("Ada", -73),
    ]
    assert [(each.game, each.rank) for each in await ratings.of_user(ctx, ada.id)] == [("auction", 2), ("murano", 1)]


async def test_a_leader_who_resigns_or_loses_the_seat_ranks_last_but_not_one_who_came_back(ctx):
    trio = await players(ctx, "Ada", "Ben", "Cy")

    async def places(*notes, resign=False):
        table = await win(ctx, await seated(ctx, trio), 0, but_last_move=True)
        for each in notes:
            await note(ctx, table, each)
        if resign:
            await moves.resign(ctx, trio[0], table.id)
        await move(ctx, table, 1, "yield")
        return {each.user.name: (each.place, each.forfeited) for each in await ratings.of_room(ctx, table.id)}

    last = {"Ada": (3, True), "Ben": (1, False), "Cy": (1, False)}
    assert await places(resign=True) == await places(*[TimedOut(0)] * 3) == last
    assert (await places(TimedOut(0)))["Ada"] == (await places(Replaced(0), Returned(0)))["Ada"] == (1, False)


@pytest.mark.concurrency
async def test_a_player_left_to_a_bot_beats_one_who_resigns_but_gains_no_rating(ctx):
    table = await seated(ctx, await players(ctx, "Ada", "Ben"))
    for _ in range(3):
        await note(ctx, table, TimedOut(1))
    assert (await moves.resign(ctx, table.users[0], table.id)).result.winners == (1,)
    best, _ = await ratings.leaderboard(ctx, "auction")
    assert [(each.user.name, round(each.rating), each.wins) for each in best] == [("Ben", 1000, 1), ("Ada", 927, 0)]


async def test_a_last_move_sent_to_two_processes_counts_once(ctx, new_ctx):
    pair = await players(ctx, "Ada", "Ben")
    table = await win(ctx, await seated(ctx, pair), 0, but_last_move=True)
    contexts = [ctx, new_ctx()]
    seq, _ = [(await look(each, table)).seq for each in contexts]
    assert await outcomes(*(moves.play(each, pair[1], table.id, seq, ["yield"]) for each in contexts)) == [
        "ok",
        "stale",
    ]
    assert await board(ctx) == by_openskill({"Ada": 1, "Ben": 2})


@pytest.mark.concurrency
async def test_games_that_end_at_once_in_several_processes_lose_no_change(ctx, new_ctx):
    pair = await players(ctx, "Ada", "Ben")
    tables = [await seated(ctx, pair) for _ in range(4)]
    await asyncio.gather(*(moves.resign(new_ctx(), pair[n % 2], table.id) for n, table in enumerate(tables)))
    games = reversed((await ratings.history(ctx, None, pair[0].id, "auction")).games)
    expected = by_openskill(*({seat.user.name: seat.place for seat in each.table} for each in games))
    assert (await board(ctx), expected["Ada"][1]) == (expected, 4)


async def test_a_failure_while_rating_takes_the_last_move_back_with_it(ctx, new_ctx, monkeypatch):
    pair = await players(ctx, "Ada", "Ben")
    table = await win(ctx, await seated(ctx, pair), 0, but_last_move=True)

    async def fail(*_):
        raise StorageDown("cut off")

    with monkeypatch.context() as patch:
        patch.setattr(rating_updates, "_store_current_ratings", fail)
        with pytest.raises(StorageDown):
            await move(ctx, table, 1, "yield")
    restarted = new_ctx()
    assert ((await look(restarted, table)).status, await ratings.of_room(ctx, table.id)) == ("playing", [])
    await move(restarted, table, 1, "yield")
    assert await board(ctx) == by_openskill({"Ada": 1, "Ben": 2})


async def test_later_ratings_follow_a_result_that_is_reopened_changed_abandoned_or_brought_back(ctx):
    ada, ben, cy, di = await players(ctx, "Ada", "Ben", "Cy", "Di")
    table = await won(ctx, [ada, ben], 0)
    await won(ctx, [ben, cy], 0)
    await won(ctx, [cy, di], 0)
    later = [{"Ben": 1, "Cy": 2}, {"Cy": 1, "Di": 2}]
    first_end = await rewind(ctx, table)
    assert await board(ctx) == by_openskill(*later)
    await win(ctx, table, 1)
    assert await board(ctx) == by_openskill(*later, {"Ada": 2, "Ben": 1})
    await rewind(ctx, table, first_end)
    assert await board(ctx) == by_openskill({"Ada": 1, "Ben": 2}, *later)
    await rewind(ctx, table)
    await repair(ctx, table, RepairKind.ABANDON)
    assert await board(ctx) == by_openskill(*later)


async def test_any_mix_of_ends_and_rewinds_gives_the_ratings_of_the_results_that_stand(ctx, new_ctx, monkeypatch):
    monkeypatch.setattr(rating_updates, "BATCH_SIZE", 2)
    chance, everyone, standing, fell_behind = random.Random(5), await players(ctx, *"ABCDE"), [], False
    for _ in range(14):
        if len(standing) > 2 and chance.random() < 0.4:
            table, _ = standing.pop(chance.randrange(len(standing)))
            await rewind(ctx, table)
        else:
            table = await seated(ctx, chance.sample(everyone, 2))
        if chance.random() < 0.8:
            loser = chance.choice(table.users)
            await moves.resign(ctx, loser, table.id)
            standing.append((table, {user.name: 1 + (user == loser) for user in table.users}))
        fell_behind |= await board(ctx) != by_openskill(*(places for _, places in standing))
    await ratings.recalculate_stale(new_ctx())
    assert (await board(ctx), fell_behind) == (by_openskill(*(places for _, places in standing)), True)


async def test_a_history_adds_up_and_keeps_an_unlisted_rooms_address_from_strangers(ctx, monkeypatch):
    ada, ben, cy = await players(ctx, "Ada", "Ben", "Cy")
    for winner, public in ((0, True), (1, False), (0, False)):
        await won(ctx, [ada, ben], winner, public=public)
    seen = [await ratings.history(ctx, reader, ada.id, "auction") for reader in (ben, cy, None)]
    assert [[game.linked for game in each.games] for each in seen] == [[True] * 3, *[[False, False, True]] * 2]
    games, _, curve = seen[0]
    assert (len(curve), curve[0], round(curve[-1])) == (4, 1000, 1000 + sum(each.own.change for each in games))
    monkeypatch.setattr(ratings, "GAMES_PER_PAGE", 2)
    assert (await ratings.history(ctx, ben, ada.id, "auction", 2))[:2] == (games[2:], False)
    async with ctx.database.read() as connection:
        assert [each["place"] for each in (await profiles.export(connection, ada.id))["rated_games"]] == [1, 2, 1]
    for page in (0, 3, 10**30):
        with refused("no_such_page"):
            await ratings.history(ctx, None, ada.id, "auction", page)


async def test_equal_ratings_share_a_rank_across_pages_and_the_banned_are_left_out(ctx, monkeypatch):
    everyone, (admin,) = await players(ctx, *"ABCD"), await players(ctx, "Root", admin=True)
    for pair in (everyone[:2], everyone[2:]):
        await won(ctx, pair, 0)
    monkeypatch.setattr(ratings, "PLAYERS_PER_PAGE", 3)

    async def ranks(page):
        best, has_more = await ratings.leaderboard(ctx, "auction", page)
        return [each.rank for each in best], has_more

    assert [await ranks(1), await ranks(2)] == [([1, 1, 3], True), ([3], False)]
    await users.ban(ctx, admin, everyone[0].id, "Cheating")
    assert await ranks(1) == ([1, 2, 2], False)
    assert [each.rank for each in await ratings.of_user(ctx, everyone[1].id)] == [2]
    async with ctx.database.write() as connection:
        await user_store.anonymize(connection, everyone[2].id, ctx.now())
    assert [each.rank for each in await ratings.of_user(ctx, everyone[1].id)] == [1]
    with refused("no_profile"):
        await profiles.get_public(ctx, everyone[0].id)


async def test_the_table_its_history_and_its_record_name_the_winner_whom_the_ratings_name(ctx):
    table = await seated(ctx, await players(ctx, "Ada", "Ben"))
    await win(ctx, table, 0, but_last_move=True)
    await stand_ins.replace_banned_user(ctx, table.users[0])
    end = await move(ctx, table, 1, "yield")

    timeline = await history.of_room(ctx, None, table.id)
    record = await records.record_of(ctx, table.id)
    uploaded = await history.of_upload(ctx, await history.upload(ctx, record.model_dump_json().encode(), "127.0.0.1"))
    assert (record.format, record.left_to_bot, uploaded.after(uploaded.last).result) == (2, [0], end.result)
    assert end.position().scores == (4, 0)
    assert end.position().winners == timeline.after(timeline.last).position().winners == (1,)
    assert [each.user.name for each in await ratings.of_room(ctx, table.id) if each.place == 1] == ["Ben"]


@pytest.mark.parametrize("has_one_already", [False, True])
async def test_a_full_rated_room_starts_by_itself_once_its_last_guest_has_an_account(ctx, has_one_already):
    (ada, account), ben = await players(ctx, "Ada", "Benjamin"), await guest(ctx, "Ben")
    room = (await room_setup.create(ctx, ada, RoomChoices("murano", 2, rated=True, auto_start=True))).room
    assert not (await joining.join(ctx, ben, room.id)).started

    if has_one_already:
        await guest_merge.merge_guest(ctx, ben, account)
    else:
        await accounts.sign_up(ctx, ben, "Ben", PASSWORD, "127.0.0.1")

    assert (await viewing.get_view(ctx, ada, room.id)).started
