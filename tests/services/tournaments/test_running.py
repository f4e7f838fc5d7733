import asyncio
from collections import Counter

import pytest
from sqlalchemy import func, select

from app.domain.clock import DAY
from app.domain.game_clock import TimeControl
from app.services.tournaments import entries, organising, scheduler, viewing
from app.services.tournaments.viewing import TournamentFilter
from app.services.users import guest_merge, personal_data
from app.storage.tables.rooms import rooms
from tests.support.admin import member
from tests.support.notifications import outbox_rows, with_push
from tests.support.refusals import refused
from tests.support.sites import guest, look, outcomes
from tests.support.tournaments import Cup, open_cup, started_cup


async def count_rooms(ctx):
    async with ctx.database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(rooms))


async def test_a_swiss_round_begins_when_the_last_is_over_and_the_bye_moves_on(ctx):
    cup = await started_cup(ctx, 5)
    first, second = await cup.running()
    await cup.finish(first)
    assert await cup.running() == [second]

    view = await cup.play_out()

    assert (view.tournament.status, view.tournament.last_round) == ("finished", 2)
    assert len({table.players for table in view.tournament.tables if table.is_bye}) == 2
    assert (view.standings[0].player.user.name, view.standings[0].points, view.standings[0].player.rank) == (
        "Ada",
        12,
        1,
    )


async def test_a_slow_league_runs_all_games_at_once_in_the_scheduled_seats_and_tells_each_player_once(ctx):
    cup = await open_cup(ctx, 7, 4, "league", 4, game="serenissima", turn_seconds=DAY)
    await with_push(ctx, cup.people[0], "https://push.example.org/ada")

    tables = await (await cup.start()).running()

    assert len(tables) == 7
    seats = Counter([each for table in tables for each in enumerate((await look(ctx, table)).room.names)])
    assert set(seats.values()) == {1}
    assert [row.kind for row in await outbox_rows(ctx)] == ["news"]


async def test_in_a_live_league_nobody_has_two_games_at_a_time(ctx):
    clock = TimeControl(600, 15)
    cup = await started_cup(ctx, 4, 2, "league", 3, time_control=clock)
    first, _ = await cup.running()
    assert (await look(ctx, first)).room.time_control == clock

    assert len((await cup.play_out()).tournament.tables) == 6
    assert await cup.points() == {"Ada": 18, "Ben": 12, "Cy": 6, "Di": 0}


async def test_a_league_that_is_one_game_short_makes_it_up_with_half_a_win(ctx):
    view = await (await started_cup(ctx, 3, 2, "league", 1)).play_out()

    assert sorted((row.points, row.byes) for row in view.standings) == [(0, 0), (3, 1), (6, 0)]


async def test_a_season_promotes_the_best_relegates_the_worst_and_puts_newcomers_last(ctx):
    cup = await started_cup(ctx, 6, 3, "league", 1, divisions=2)
    with refused("season_unfinished"):
        await organising.open_next_season(ctx, cup.organiser, cup.id)
    await cup.play_out()

    next_id = await organising.open_next_season(ctx, cup.organiser, cup.id)
    assert await organising.open_next_season(ctx, cup.organiser, cup.id) == next_id
    for name in ("Gus", "Hal"):
        await entries.join(ctx, await member(ctx, name), next_id)
    view = await (await Cup(ctx, next_id, cup.organiser, []).start()).look()

    assert {each.user.name: each.division for each in view.tournament.players} == {
        "Di": 1,
        "Ada": 1,
        "Ben": 1,
        "Cy": 1,
        "Eva": 2,
        "Flo": 2,
        "Gus": 2,
        "Hal": 2,
    }
    seasons = (await viewing.page(ctx, TournamentFilter(series_id=cup.id))).items
    assert [[(division, user.name) for division, user in each.winners] for each in seasons] == [
        [],
        [(1, "Ada"), (2, "Di")],
    ]


async def test_without_newcomers_the_last_of_a_division_changes_places_with_the_first_below(ctx):
    cup = await started_cup(ctx, 4, 2, "league", 1, divisions=2)
    await cup.play_out()

    season = Cup(ctx, await organising.open_next_season(ctx, cup.organiser, cup.id), cup.organiser, [])

    assert [{user.name for user in table.users} for table in await (await season.start()).running()] == [
        {"Ada", "Cy"},
        {"Ben", "Di"},
    ]


async def test_only_the_organiser_starts_it_with_two_players_or_more_and_then_nobody_joins(ctx):
    cup, visitor = await open_cup(ctx, 1, rated=True), await guest(ctx)
    with refused("organiser_needs_account"):
        await open_cup(ctx, [], organiser=visitor)
    with refused("rated_tournament"):
        await entries.join(ctx, visitor, cup.id)
    with refused("tournament_too_small"):
        await cup.start()
    await entries.join(ctx, cup.organiser, cup.id)
    with refused("not_organiser"):
        await organising.start(ctx, cup.people[0], cup.id)
    await cup.start()
    with refused("tournament_started"):
        await entries.join(ctx, await member(ctx, "Late"), cup.id)


async def test_a_guest_who_signs_in_keeps_their_place_and_finds_it_in_their_export(ctx):
    visitor, account = await guest(ctx, "Abe"), await member(ctx, "Abel")
    cup = await started_cup(ctx, [visitor, await member(ctx, "Ben")])

    await guest_merge.merge_guest(ctx, visitor, account)
    await cup.play_out()

    assert await cup.points() == {"Abel": 12, "Ben": 0}
    [exported] = (await personal_data.export(ctx, account))["tournaments"]
    assert (exported["name"], exported["rank"], exported["organiser"]) == ("Cup", 1, False)


@pytest.mark.concurrency
async def test_processes_that_all_work_on_one_tournament_make_each_table_once(ctx, new_ctx):
    cup = await open_cup(ctx, 6, 2, "swiss", 2)
    # SQLite serves one process, whose requests and job still race.
    others = [new_ctx() if ctx.database.multiprocess else ctx for _ in range(3)]

    starts = await outcomes(*(organising.start(each, cup.organiser, cup.id) for each in others))
    for table in await cup.running():
        await cup.finish(table)
    await asyncio.gather(*(scheduler.begin(each, cup.id) for each in others))

    assert starts == ["ok", "tournament_started", "tournament_started"]
    assert [table.round for table in (await cup.play_out()).tournament.tables] == [1, 1, 1, 2, 2, 2]
    assert await count_rooms(ctx) == 6


@pytest.mark.slow
async def test_a_large_field_is_seated_in_a_worker_process(ctx):
    cup = await started_cup(ctx, [await member(ctx, f"Player {number}") for number in range(41)], 4)

    assert sorted(len(table.users) for table in await cup.running()) == [3] * 3 + [4] * 8
