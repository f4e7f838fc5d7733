from datetime import timedelta

import pytest

from app.domain import catalogue
from app.domain.game_stats import Measure
from app.services.admin import game_stats
from app.services.admin.game_stats import StatsFilter
from app.services.gameplay import moves
from tests.support.auction import Auction
from tests.support.refusals import refused
from tests.support.results import players, rewind, seated, win, won
from tests.support.sites import move, room_with_bots


@pytest.fixture(autouse=True)
def auction(monkeypatch):
    monkeypatch.setitem(catalogue.GAMES, "auction", Auction())


async def measured(ctx, measure, game="auction", **choice):
    """By item and by who played: how often, the mean, and the share of wins."""
    sums = (await game_stats.report(ctx, StatsFilter(game, **choice))).sums[measure]
    return {(item, who): (s.times, s.mean, s.win_rate) for item, row in sums.items() for who, s in row.items()}


async def test_wins_are_counted_by_seat_and_seat_count_and_a_shared_one_is_split(ctx):
    trio = await players(ctx, "Ada", "Ben", "Cy")
    await won(ctx, trio[:2], 0, rated=False)
    await won(ctx, trio[:2], 0, 1)
    await won(ctx, trio, 2)
    assert await measured(ctx, Measure.SEAT) == {("0", "people"): (2, 3, 0.75), ("1", "people"): (2, 1, 0.25)}
    assert await measured(ctx, Measure.SOURCE) == {("lots", "people"): (4, 2, 0.5)}
    assert (await measured(ctx, Measure.SEAT, seats=3))["2", "people"] == (1, 4, 1)
    assert await measured(ctx, Measure.SEAT, "murano") == {}


async def test_a_games_length_is_its_standing_moves_and_the_time_to_the_last(ctx):
    start = ctx.now()
    ctx.now = lambda: start
    table = await seated(ctx, await players(ctx, "Ada", "Ben"))
    await move(ctx, table, 0, "bid 3")
    await moves.undo(ctx, table.users[0], table.id, 2)
    ctx.now = lambda: start + timedelta(minutes=40)
    await win(ctx, table, 0)
    assert await measured(ctx, Measure.MOVES) == {("0", "people"): (1, 6, 0)}
    assert await measured(ctx, Measure.SECONDS) == {("1800", "people"): (1, 2400, 0)}


async def test_people_and_bots_are_apart_and_forfeits_can_be_left_out(ctx):
    table = await room_with_bots(ctx, "easy")
    await moves.resign(ctx, table.users[0], table.id)
    seats = await measured(ctx, Measure.SEAT, "murano")
    assert {key: rate for key, (_, _, rate) in seats.items()} == {("0", "people"): 0, ("1", "bots"): 1}
    assert list(await measured(ctx, Measure.MOVES, "murano")) == [("0", "mixed")]
    assert await measured(ctx, Measure.SEAT, "murano", without_forfeits=True) == {}
    assert await measured(ctx, Measure.SEAT, "murano", variant="preview") == {}


async def test_the_balance_follows_a_changed_result(ctx):
    pair = await players(ctx, "Ada", "Ben")
    await won(ctx, pair, 0)
    one_game = await game_stats.report(ctx, StatsFilter("auction"))
    table = await won(ctx, pair, 0)
    two_games = await game_stats.report(ctx, StatsFilter("auction"))
    first_end = await rewind(ctx, table)
    assert await game_stats.report(ctx, StatsFilter("auction")) == one_game != two_games
    await win(ctx, table, 1)
    assert await measured(ctx, Measure.SEAT) == {("0", "people"): (2, 2, 0.5), ("1", "people"): (2, 2, 0.5)}
    await rewind(ctx, table, first_end)
    assert await game_stats.report(ctx, StatsFilter("auction")) == two_games


async def test_a_wrong_filter_is_named(ctx):
    wrong = {"unknown_game": StatsFilter("chess"), "unknown_variant": StatsFilter(variant="\0")}
    for code, choice in (wrong | {"wrong_seat_count": StatsFilter(seats=10**30)}).items():
        with refused(code):
            await game_stats.report(ctx, choice)
