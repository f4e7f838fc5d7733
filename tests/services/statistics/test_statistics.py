import io
import zipfile
from datetime import timedelta

import pytest
from sqlalchemy import delete, insert, select

from app.domain import catalogue
from app.domain.game_clock import TimeControl
from app.domain.log_entries import Replaced
from app.services.admin import users as admin_users
from app.services.bots import seating
from app.services.gameplay import moves, records
from app.services.rooms import companions, room_setup
from app.services.rooms.room_setup import RoomChoices
from app.services.statistics import archive, backfill, hall_of_fame, player_stats
from app.services.statistics.archive import ArchiveFilter
from app.services.statistics.hall_of_fame import Category
from app.services.users import guest_merge, members, personal_data, profiles
from app.storage.statistics import seat_results as result_store
from app.storage.tables.reviews import accuracies
from app.storage.tables.statistics import seat_results, uncounted_games
from tests.support.accounts import PASSWORD, account
from tests.support.admin import damage, member
from tests.support.auction import Auction
from tests.support.hourglass import Hourglass
from tests.support.refusals import refused
from tests.support.results import note, players, rewind, seated, win, won
from tests.support.sites import guest, look, move, started_room


@pytest.fixture(autouse=True)
def auction(monkeypatch):
    monkeypatch.setitem(catalogue.GAMES, "auction", Auction())


async def listed(ctx, viewer, player, page=1, **given):
    owner = await archive.owner(ctx, viewer, player.id)
    found = await archive.page(ctx, viewer, owner, archive.parse_filter(given), page)
    return [each.room and each.room.id for each in found.games]


async def stats_of(ctx, viewer, player, game="auction"):
    return await player_stats.of_player(ctx, viewer, await archive.owner(ctx, viewer, player.id), game)


async def rivals(ctx, viewer, player, game="auction"):
    found = (await stats_of(ctx, viewer, player, game)).rivals
    return {each.name or each.bot: (each.ahead, each.level, each.behind) for each in found}


async def best(ctx, viewer=None, category=Category.SCORE):
    hall = await hall_of_fame.of_game(ctx, viewer, "auction")
    return [(each.name, each.room_id) for each in hall.categories.get(2, {}).get(category, ())]


async def zip_of(ctx, viewer, player):
    parts = await archive.download(ctx, viewer, await profiles.get(ctx, player.id), archive.parse_filter({}), "")
    return zipfile.ZipFile(io.BytesIO(b"".join([part async for part in parts])))


async def stored(ctx):
    async with ctx.database.read() as connection:
        return (await connection.execute(select(seat_results).order_by(*seat_results.primary_key))).all()


async def as_if_from_an_older_version(ctx, *tables):
    async with ctx.database.write() as connection:
        await connection.execute(delete(seat_results))
        await connection.execute(insert(uncounted_games), [{"room_id": each.id} for each in tables])


async def test_an_archive_is_filtered_and_comes_in_pages(ctx, monkeypatch):
    ada, ben, cy = await players(ctx, "Ada", "Ben", "Cy")
    first, second = await won(ctx, [ada, ben], 0), await won(ctx, [cy, ada], 0)
    third = await seating.start_against(ctx, ada, "murano", "easy")
    await moves.resign(ctx, ada, third.room.id)
    await seated(ctx, [ada, ben])
    everything, today = [third.room.id, second.id, first.id], ctx.now().date()
    for given, wanted in [
        ({}, everything),
        ({"game": "murano"}, everything[:1]),
        ({"edition": "lagoon-2"}, everything[:1]),
        ({"opponent": " BEN "}, [first.id]),
        ({"opponent": cy.id}, [second.id]),
        ({"opponent": "bot:easy"}, everything[:1]),
        ({"opponent": "Ada"}, []),
        ({"result": "won"}, [first.id]),
        ({"result": "lost", "game": "auction"}, [second.id]),
        ({"result": "forfeited"}, everything[:1]),
        ({"from": f"{today - timedelta(days=1)}", "to": f"{today}"}, everything),
        ({"from": f"{today + timedelta(days=1)}"}, []),
        ({"to": f"{today - timedelta(days=2)}"}, []),
    ]:
        assert await listed(ctx, ada, ada, **given) == wanted, given
    assert await rivals(ctx, ada, ada, "murano") == {"easy": (0, 0, 1)}
    monkeypatch.setattr(archive, "GAMES_PER_PAGE", 2)
    assert [await listed(ctx, ada, ada, page) for page in (1, 2)] == [everything[:2], everything[2:]]
    for page in (0, 3, 10**30):
        with refused("no_such_page"):
            await listed(ctx, ada, ada, page)


async def test_statistics_follow_the_result_and_leave_out_scores_that_were_not_played_out(ctx):
    ada, ben, cy = await players(ctx, "Ada", "Ben", "Cy")
    first = await won(ctx, [ada, ben], 0)
    await won(ctx, [ben, ada], 0)
    await won(ctx, [ben, cy, ada], 0)
    left = await win(ctx, await seated(ctx, [ada, ben]), 0, but_last_move=True)
    await note(ctx, left, Replaced(0))
    await move(ctx, left, 1, "yield")
    await moves.resign(ctx, ben, (await seated(ctx, [ada, ben])).id)
    async with ctx.database.write() as connection:
        reviewed = [(first.id, 0, 90.0), (first.id, 1, 40.0), (left.id, 0, 10.0)]
        await connection.execute(insert(accuracies).values([(*each, 0.0) for each in reviewed]))

    stats, score = await stats_of(ctx, None, ada), (await look(ctx, first)).position().scores[0]
    assert (stats.total, stats.total.mean_score) == ((5, 2, 3, score, score), score / 3)
    assert {seats: each[:2] for seats, each in stats.by_count.items()} == {2: (4, 2), 3: (1, 0)}
    assert {key: each[:2] for key, each in stats.by_seat.items()} == {(2, 0): (3, 2), (2, 1): (1, 0), (3, 2): (1, 0)}
    assert (stats.scores, stats.mean_points, stats.accuracies) == ([score, 0, 0], {"lots": score / 3}, [90])
    assert await rivals(ctx, None, ada) == {"Ben": (2, 0, 3), "Cy": (0, 1, 0)}
    assert await best(ctx) == await best(ctx, category=Category.MARGIN) == [("Ada", None), ("Ben", None)]
    hall = await hall_of_fame.of_game(ctx, None, "auction")
    assert [(each.name, each.value) for each in hall.rated_wins] == [("Ben", 3), ("Ada", 2)]


async def test_an_unlisted_room_is_named_only_to_its_players(ctx):
    ada, ben, cy, dan = await players(ctx, "Ada", "Ben", "Cy", "Dan")
    public = await won(ctx, [ada, ben], 0, rated=False, public=True)
    rated, unlisted = await won(ctx, [ada, ben], 0), await won(ctx, [ada, cy], 0, rated=False)
    for stranger in (None, dan):
        assert await listed(ctx, stranger, ada) == [None, public.id]
        assert await listed(ctx, stranger, ada, opponent="Cy") == []
        assert await rivals(ctx, stranger, ada) == {"Ben": (2, 0, 0)}
        assert await best(ctx, stranger) == [("Ada", public.id), ("Ada", None), ("Ada", None)]
        assert (await zip_of(ctx, stranger, ada)).namelist() == [f"auction-{public.id}.json"]
    assert await listed(ctx, cy, ada) == [unlisted.id, None, public.id]
    assert await listed(ctx, ada, ada) == [unlisted.id, rated.id, public.id]
    with refused("no_records"):
        await zip_of(ctx, dan, cy)


async def test_a_private_or_banned_player_is_in_nobody_elses_statistics(ctx):
    ada, ben, cy = await players(ctx, "Ada", "Ben", "Cy")
    await won(ctx, [ada, ben], 0)
    await won(ctx, [cy, ben], 0)
    await profiles.set_private(ctx, ada, True)
    await admin_users.ban(ctx, await member(ctx, "Root", admin=True), cy.id, "Cheating")
    with refused("private_profile"):
        await listed(ctx, ben, ada)
    hall = await hall_of_fame.of_game(ctx, ben, "auction")
    assert (hall, await rivals(ctx, None, ben)) == (({}, []), {})
    assert [name for name, _ in await best(ctx, ada)] == ["Ada"]
    assert await rivals(ctx, ben, ben) == {"Ada": (0, 0, 1), "Cy": (0, 0, 1)}


async def test_a_rewind_withdraws_a_result_and_taking_it_back_restores_it(ctx):
    ada, _ = pair = await players(ctx, "Ada", "Ben")
    table = await won(ctx, pair, 0, public=True)
    before = await stored(ctx)
    end = await rewind(ctx, table)
    assert (await listed(ctx, ada, ada), (await stats_of(ctx, ada, ada)).total.games, await best(ctx)) == ([], 0, [])
    await rewind(ctx, table, end)
    assert await stored(ctx) == before
    await rewind(ctx, table)
    await win(ctx, table, 1)
    assert (await rivals(ctx, ada, ada), await best(ctx)) == ({"Ben": (0, 0, 1)}, [("Ben", table.id)])


async def test_a_guests_results_follow_them_into_an_account_and_are_exported_and_anonymised(ctx):
    visitor, ada, ben = await guest(ctx, "Visitor"), await account(ctx, "Adele"), await member(ctx, "Ben")
    table = await won(ctx, [visitor, ben], 0, rated=False, public=True)
    assert (await listed(ctx, visitor, visitor), await best(ctx)) == ([table.id], [])
    with refused("no_profile"):
        await listed(ctx, ben, visitor)
    await guest_merge.merge_guest(ctx, visitor, ada)
    assert (await listed(ctx, None, ada), await best(ctx)) == ([table.id], [("Adele", table.id)])
    exported = (await personal_data.export(ctx, ada))["results"]
    assert [(each["room_id"], each["place"]) for each in exported] == [(table.id, 1)]
    await personal_data.delete(ctx, ada, PASSWORD, "")
    assert (await listed(ctx, ben, ben), await rivals(ctx, ben, ben), await best(ctx)) == ([table.id], {}, [])
    assert await listed(ctx, ben, ben, opponent="Adele") == await listed(ctx, ben, ben, opponent=ada.id) == []
    with refused("no_profile"):
        await listed(ctx, ben, ada)


async def test_a_download_holds_readable_records_and_names_what_it_left_out(ctx, new_ctx, monkeypatch):
    ada, _ = pair = await players(ctx, "Ada", "Ben")
    whole, damaged = await won(ctx, pair, 0), await won(ctx, pair, 1)
    await damage(ctx, damaged.id, 2, kind="nonsense")
    file = await zip_of(new_ctx(), ada, ada)
    assert (len(file.namelist()), file.read("left-out.txt").decode().split()) == (2, [damaged.id])
    record = records.read_record(file.read(f"auction-{whole.id}.json"))
    assert records.file_of(record) == await records.record_of(ctx, whole.id)
    monkeypatch.setattr(archive, "MAX_DOWNLOADED_GAMES", 1)
    with refused("too_many_records"):
        await zip_of(ctx, ada, ada)


async def test_older_games_are_counted_as_new_ones_are_and_a_damaged_one_stops_nothing(ctx, new_ctx):
    pair = await players(ctx, "Ada", "Ben")
    damaged, *whole = [await won(ctx, pair, winner) for winner in (0, 1, 0)]
    wanted, profile = (
        [row for row in await stored(ctx) if row.room_id != damaged.id],
        await profiles.get(ctx, pair[0].id),
    )
    await as_if_from_an_older_version(ctx, damaged, *whole)
    await damage(ctx, damaged.id, 2, kind="nonsense")
    assert (await archive.overview(ctx, None, profile)).uncounted == 3
    await backfill.count_older_games(new_ctx())
    assert (await stored(ctx), (await archive.overview(ctx, None, profile)).uncounted) == (wanted, 0)


@pytest.mark.concurrency
async def test_an_older_game_that_is_rewound_while_it_is_counted_gets_no_result(ctx, new_ctx, monkeypatch):
    table, job_ctx = await won(ctx, await players(ctx, "Ada", "Ben"), 0), new_ctx()
    await as_if_from_an_older_version(ctx, table)
    load = job_ctx.rooms.get_current

    async def load_then_rewind(room_id):
        cached = await load(room_id)
        await rewind(ctx, table)
        return cached

    monkeypatch.setattr(job_ctx.rooms, "get_current", load_then_rewind)
    await backfill.count_older_games(job_ctx)
    async with ctx.database.read() as connection:
        assert (await stored(ctx), await result_store.uncounted(connection, "", 1)) == ([], [])


async def test_the_archive_tells_a_loss_on_time_from_other_forfeits(ctx):
    clock = Hourglass(ctx)
    await ctx.time.tick()
    table = await started_room(ctx, 3, time_control=TimeControl(60))
    await clock.run(60)
    await moves.resign(ctx, table.users[1], table.id)
    player = table.users[0]
    [game] = (await archive.page(ctx, player, await archive.owner(ctx, player, player.id), ArchiveFilter(), 1)).games
    assert [(each.forfeited, each.out_of_time) for each in game.seats] == [(True, True), (True, False), (False, False)]


async def test_a_companion_is_one_opponent_in_all_rooms_and_only_for_the_devices_owner(ctx):
    ada = await member(ctx, "Ada")
    for name in ("Cy", "Cy", "Di"):
        room = (await companions.create_room(ctx, ada, RoomChoices("auction", 2, public=True), [name])).room
        await room_setup.start(ctx, ada, room.id)
        await moves.resign(ctx, ada, room.id, own_seat=True)
    assert await rivals(ctx, ada, ada) == {"Cy": (0, 0, 2), "Di": (0, 0, 1)}
    assert (len(await listed(ctx, ada, ada, opponent="cy")), await rivals(ctx, None, ada)) == (2, {})
    assert [each.user.name for each in (await members.find(ctx, ada)).members] == ["Ada"]
    with refused("no_profile"):
        await listed(ctx, ada, room.seats[1].user)
