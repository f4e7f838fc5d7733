"""Nothing that a player or an admin does stalls a tournament, or corrupts it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from app.domain.catalogue import format_of
from app.domain.clock import DAY, HOUR
from app.domain.editions.reading import check_edition
from app.domain.game_clock import TimeControl
from app.domain.log_entries import Motion
from app.domain.record import replay
from app.services.admin import editions as admin_editions
from app.services.admin import repairs
from app.services.admin import tournaments as admin_tournaments
from app.services.admin import users as admin_users
from app.services.gameplay import history, records, votes
from app.services.rooms import seat_links
from app.services.runtime import news
from app.services.statistics import hall_of_fame, player_stats
from app.services.tournaments import entries, interventions, organising
from app.services.users import personal_data, profiles
from tests.support.accounts import PASSWORD, account
from tests.support.admin import audited, damage, member, order
from tests.support.notifications import play_turn
from tests.support.refusals import refused
from tests.support.reviews import review_of
from tests.support.sites import Table, guest, look
from tests.support.tournaments import Cup, open_cup, started_cup


async def told(ctx, user):
    return [each.kind.value for each in await news.of_user(ctx, user.id)]


async def test_a_player_who_withdraws_forfeits_their_running_games_and_those_to_come(ctx):
    cup = await started_cup(ctx, 4, 2, "league", 3, turn_seconds=60)

    await entries.withdraw(ctx, cup.people[0], cup.id)
    view = await cup.play_out()

    assert await cup.points() == {"Ben": 18, "Cy": 12, "Di": 6, "Ada": 0}
    assert sum(table.room_id is None for table in view.tournament.tables) == 2
    assert await cup.log() == ["started", "withdrew", "finished"]


@pytest.mark.parametrize("terms", [{}, {"time_control": TimeControl(600)}], ids=["untimed", "game clock"])
async def test_a_no_show_loses_and_is_withdrawn(ctx, time, terms):
    cup = await started_cup(ctx, 3, **terms)
    [table] = await cup.running()

    await time.run(601 if terms else 14 * DAY)

    [next_table] = await cup.running()
    assert table.users[0] not in next_table.users
    assert await cup.points() == {"Ada": 0, "Ben": 6, "Cy": 6}
    assert "no_show" in await told(ctx, table.users[0])


async def test_a_player_who_has_moved_is_no_no_show(ctx, time):
    cup = await started_cup(ctx, 2)
    [table] = await cup.running()
    for seat in (0, 1):
        await play_turn(ctx, table, seat)

    await time.run(14 * DAY)

    assert await cup.log() == ["started"]
    assert (await look(ctx, table)).table_status.away == {0}


async def test_a_banned_player_and_a_deleted_one_are_withdrawn(ctx):
    leaver, cheat, ben, cy = await guest(ctx, "Abe"), *[await member(ctx, name) for name in ("Ada", "Ben", "Cy")]
    cup = await started_cup(ctx, [leaver, cheat, ben, cy], 4)

    await admin_users.ban(ctx, await member(ctx, "Root", admin=True), cheat.id, "Cheating")
    await personal_data.delete(ctx, leaver, "", "")
    [table] = await cup.running()
    await cup.finish(Table(table.id, [ben, cy]))
    await cup.play_out()

    assert await cup.points() == {"Ben": 12, "Cy": 0, "Ada": 0, "[deleted]": 0}


async def test_without_its_organiser_an_open_tournament_is_cancelled_and_a_running_one_goes_on(ctx):
    organiser = await account(ctx, "Olga")
    running = await started_cup(ctx, 2, organiser=organiser)
    waiting = await open_cup(ctx, running.people, organiser=organiser)

    await personal_data.delete(ctx, organiser, PASSWORD, "")

    assert (await waiting.look()).tournament.status == "cancelled"
    assert await told(ctx, running.people[0]) == ["tournament_cancelled"]
    assert (await running.play_out()).tournament.status == "finished"


async def test_an_admin_opens_the_next_season_only_of_a_league_whose_organiser_is_gone(ctx):
    organiser, member = await account(ctx, "Olga"), await account(ctx, "Max")
    admin = replace(await account(ctx, "Doge"), admin=True)
    cup = await started_cup(ctx, 2, form="league", rounds=1, organiser=organiser)
    await cup.play_out()
    with refused("not_organiser"):
        await organising.open_next_season(ctx, admin, cup.id)

    await personal_data.delete(ctx, organiser, PASSWORD, "")

    with refused("not_organiser"):
        await organising.open_next_season(ctx, member, cup.id)
    season = Cup(ctx, await organising.open_next_season(ctx, admin, cup.id), admin, [])
    assert (await (await season.start()).look()).tournament.status == "playing"


async def test_a_long_pause_ends_the_game_as_it_stands_and_an_abandoned_game_gives_no_points(ctx, time):
    cup = await started_cup(ctx, 4, rounds=1, turn_seconds=DAY)
    paused, abandoned = await cup.running()
    for table, motion in ((paused, Motion.PAUSE), (abandoned, Motion.ABANDON)):
        for user in table.users:
            await votes.vote(ctx, user, table.id, motion)

    await time.run(6 * DAY)
    assert await cup.running() == [paused]
    await time.run(DAY)

    assert await cup.log() == ["started", "stalled", "finished"]
    points = await cup.points()
    assert [sum(points[user.name] for user in table.users) for table in (paused, abandoned)] == [6, 0]


async def test_a_damaged_game_is_given_up_in_the_end(ctx, new_ctx, time):
    cup = await started_cup(ctx, 2, rounds=1)
    [table] = await cup.running()
    await damage(ctx, table.id, 1, kind="nonsense")
    cup.ctx = new_ctx(now=time)

    time.sleep(15 * DAY)
    await cup.look()
    time.sleep(60)

    assert await cup.log() == ["started", "stalled", "finished"]


async def test_a_rewind_reopens_a_finished_tournament_and_its_new_result_counts(ctx):
    cup, admin = await started_cup(ctx, 2, rounds=1), await member(ctx, "Root", admin=True)
    [table] = await cup.running()
    await cup.play_out()

    await repairs.rewind(ctx, await order(ctx, admin, table), 1)
    view = await cup.look()
    assert (view.tournament.status, [each.rank for each in view.tournament.players]) == ("playing", [None, None])
    await entries.withdraw(ctx, cup.people[0], cup.id)

    assert await cup.points() == {"Ben": 6, "Ada": 0}
    assert await cup.log() == ["started", "finished", "rewound", "withdrew", "finished"]


@pytest.mark.parametrize("game", ["murano", "serenissima"])
async def test_at_the_closing_date_a_game_is_scored_as_it_stands_and_its_record_agrees(ctx, new_ctx, time, game):
    cup = await started_cup(ctx, 3, 3, rounds=1, game=game, rated=True)
    [table] = await cup.running()
    await play_turn(ctx, table, (await look(ctx, table)).to_move[0])
    await interventions.set_closing_date(ctx, cup.organiser, cup.id, 1, time() + timedelta(hours=1))
    await interventions.extend(ctx, cup.organiser, cup.id, None, HOUR)

    assert await told(ctx, table.users[0]) == ["closing_date"]
    await time.run(2 * HOUR - 1)
    assert await cup.running() == [table]
    await time.run(1)

    [stored] = (await cup.look()).tournament.tables
    view = await look(new_ctx(), table)
    assert (view.status, view.room.rated, view.result.places) == ("finished", False, stored.outcome.places)
    record = records.read_record((await records.record_of(ctx, table.id)).model_dump_json().encode())
    assert list(replay(record))[-1].position().winners == view.result.winners
    timeline = await history.of_room(ctx, None, table.id)
    assert timeline.after(timeline.last).result == view.result
    assert timeline.after(timeline.last).table_status.adjudicated
    assert {turn.seat for turn in review_of(record).turns} == {each.seat for each in record.moves}
    for seat, user in enumerate(table.users):
        stats = await player_stats.of_player(ctx, user, await profiles.get(ctx, user.id), game)
        assert (stats.total, stats.scores) == ((1, view.result.places[seat] == 1, 0, 0, None), [])
    assert await hall_of_fame.of_game(ctx, None, game) == ({}, [])
    assert await cup.log() == ["started", "closing_set", "extended", "decided", "finished"]
    assert await told(ctx, table.users[0]) == []


async def test_news_of_a_league_goes_when_its_player_is_in_no_running_one(ctx):
    first = await started_cup(ctx, 2, form="league", rounds=1)
    ada, ben = first.people
    second = await started_cup(ctx, [ada, await member(ctx, "Cy")], form="league", rounds=1, organiser=first.organiser)
    await first.play_out()
    assert (await told(ctx, ada), await told(ctx, ben)) == (["league_started"], [])
    await second.play_out()
    assert await told(ctx, ada) == []


async def test_a_rewind_after_the_closing_date_lets_the_game_go_on(ctx, time):
    cup, admin = await started_cup(ctx, 2, rounds=1), await member(ctx, "Root", admin=True)
    [table] = await cup.running()
    await interventions.set_closing_date(ctx, cup.organiser, cup.id, None, time() + timedelta(hours=1))
    await time.run(HOUR)
    assert not await cup.running()

    await repairs.rewind(ctx, await order(ctx, admin, table), 1)

    assert await cup.running() == [table]
    assert not (await look(ctx, table)).table_status.adjudicated


async def test_an_extension_reaches_the_running_turns_once(ctx, time):
    cup = await started_cup(ctx, 2, turn_seconds=HOUR)
    [table] = await cup.running()
    before = (await look(ctx, table)).clock.deadline(0)

    await interventions.extend(ctx, cup.organiser, cup.id, 1, DAY)
    for _ in range(2):
        await cup.look()
        await time.run(120)

    assert (await look(ctx, table)).clock.deadline(0) == before + DAY


async def test_a_substitute_takes_all_the_seats_of_a_player_who_has_not_moved(ctx, new_ctx):
    cup, zoe = await started_cup(ctx, 3, 2, "league", 2, turn_seconds=DAY), await member(ctx, "Zoe")
    table = (await cup.running())[0]
    mover, absent = table.users
    await play_turn(ctx, table, 0)
    with refused("no_such_substitute"):
        await interventions.replace_player(ctx, cup.organiser, cup.id, absent.id, zoe.id)
    await entries.stand_by(ctx, zoe, cup.id)
    with refused("has_moved"):
        await interventions.replace_player(ctx, cup.organiser, cup.id, mover.id, zoe.id)

    await interventions.replace_player(ctx, cup.organiser, cup.id, absent.id, zoe.id)

    tables, restarted = await cup.running(), new_ctx()
    assert sum(zoe in each.users for each in tables) == 2
    for each in tables:
        assert (await look(restarted, each)).room.names == tuple(user.name for user in each.users)
    await cup.play_out()
    assert absent.name not in await cup.points()
    assert await told(ctx, zoe) == ["substituted_in"]
    assert "substituted_out" in await told(ctx, absent)


async def test_a_tournament_keeps_its_edition_and_house_rules_when_the_site_updates_or_retires_it(ctx, new_ctx):
    data = format_of("murano").file("lagoon").data | {"id": "club", "name": "Club"}
    await admin_editions.add(ctx, None, first := check_edition(data))
    house_rules = {"start_gold": 9}
    cup = await open_cup(ctx, 2, edition="club", options=house_rules)
    await admin_editions.add(ctx, None, check_edition(data | {"name": "Club, revised"}))
    await admin_editions.set_retired(ctx, None, "club", True)

    [table] = await (await cup.start()).running()

    setup = (await look(new_ctx(), table)).room.setup
    assert (setup.edition_file, setup.options) == (first, house_rules)
    assert (await cup.play_out()).tournament.status == "finished"


async def test_the_first_player_of_a_table_gets_no_link_to_a_rivals_seat(ctx):
    [table] = await (await started_cup(ctx, 2)).running()

    with refused("tournament_has_no_reissue"):
        await seat_links.reissue(ctx, table.users[0], table.id, table.users[1].id)


async def test_after_an_admin_cancels_it_its_games_go_on_but_no_more_begin(ctx):
    cup = await started_cup(ctx, 2)

    await admin_tournaments.cancel(ctx, await member(ctx, "Root", admin=True), cup.id, "Spam")
    view = await cup.play_out()

    assert (view.tournament.status, len(view.tournament.tables)) == ("cancelled", 1)
    assert [each.action for each in await audited(ctx)] == ["cancelled_tournament"]
