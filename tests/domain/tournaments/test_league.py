from collections import Counter
from itertools import combinations

import pytest

from app.domain.tournaments.league import schedule
from app.domain.tournaments.seats import count_seats

# By players: the numbers of games for which two pairs' meetings differ by 2, even though games run at once.
# fmt: off
UNEVEN_AT_TABLES_OF_4 = {
    7: [2], 8: [2, 3], 9: [3], 10: [3], 19: [6], 21: [7], 22: [7], 24: [8], 26: [9, 17], 27: [9, 17],
    29: [9, 10, 19], 30: [9, 19], 31: [10, 11], 33: [10, 11], 34: [11], 35: [11], 37: [11, 13], 38: [13], 39: [13],
}
# fmt: on


def meetings(players, rounds):
    met = Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))
    return [met[pair] for pair in combinations(range(players), 2)]


def spread(counts):
    return max(counts) - min(counts)


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("players", range(2, 41))
def test_every_field_plays_equally_often_in_every_seat_and_against_every_rival(players, size, slow):
    full = min(size, players)
    some = [(1 + players % 3, True), (1 + players // 2 % 3, False)]
    more = [*((games, True) for games in (1, 2, 3, 4, 5, 6, 7, 8 + players % 13)), (4, False), (7, False)]
    for games, at_once in more if slow else some:
        rounds = schedule(players, size, games, at_once)
        tables = [table for own in rounds for table in own]

        for own in rounds:
            seated = [player for table in own for player in table]
            assert len(seated) == len(set(seated))
        assert at_once or players % full or len(rounds) == games
        played = Counter(player for table in tables for player in table)
        short = full == 2 and players * games % 2
        assert sorted(played[each] for each in range(players)) == [games - short] + [games] * (players - 1)
        smaller = [table for table in tables if len(table) != full]
        assert len(smaller) <= (0 if full == 2 else -players * games % full)
        assert min(map(len, tables)) >= 2
        taken = count_seats(tables)
        for player in range(players):
            assert spread([taken[player, seat] for seat in range(full)]) <= (2 if smaller else 1)
        is_even = full == 2 or (at_once and (full == 3 or games not in UNEVEN_AT_TABLES_OF_4.get(players, ())))
        assert spread(meetings(players, rounds)) <= (1 if is_even else 2)


@pytest.mark.parametrize(
    ("players", "size", "games", "times"),
    [
        (7, 4, 4, 2),
        (7, 3, 3, 1),
        (9, 3, 4, 1),
        (13, 4, 4, 1),
        (16, 4, 5, 1),
        (15, 3, 7, 1),
        pytest.param(25, 4, 8, 1, marks=pytest.mark.slow),
        pytest.param(28, 4, 9, 1, marks=pytest.mark.slow),
        pytest.param(37, 4, 12, 1, marks=pytest.mark.slow),
        pytest.param(40, 4, 13, 1, marks=pytest.mark.slow),
        (5, 2, 4, 1),
        (6, 2, 10, 2),
        (21, 2, 20, 1),
    ],
)
def test_where_a_perfect_schedule_exists_all_pairs_meet_equally_often(players, size, games, times):
    assert set(meetings(players, schedule(players, size, games))) == {times}


@pytest.mark.slow
@pytest.mark.parametrize(("players", "games"), [(24, 7), (32, 11), (36, 12)])
def test_a_stored_design_is_even_and_gives_everyone_their_games(players, games):
    rounds = schedule(players, 4, games)
    assert spread(meetings(players, rounds)) == 1
    assert set(Counter(player for tables in rounds for table in tables for player in table).values()) == {games}


def test_twelve_at_tables_of_4_get_more_rounds_only_if_those_cost_no_time():
    at_once, live = (schedule(12, 4, 3, each) for each in (True, False))
    assert (spread(meetings(12, at_once)), spread(meetings(12, live)), len(live)) == (1, 2, 3)


def test_a_large_field_repeats_no_pair():
    assert max(meetings(199, schedule(199, 4, 6))) == 1
