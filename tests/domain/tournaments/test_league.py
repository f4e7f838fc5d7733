from collections import Counter
from itertools import combinations

import pytest

from app.domain.tournaments.league import schedule
from app.domain.tournaments.seats import count_seats


def meetings(players, rounds):
    met = Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))
    return [met[pair] for pair in combinations(range(players), 2)]


def spread(counts):
    return max(counts) - min(counts)


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("players", range(2, 41))
def test_every_field_plays_equally_often_in_every_seat_and_against_every_rival(players, size, slow):
    full = min(size, players)
    for games in (1, 2, 3, 4, 7) if slow else (1 + players % 3,):
        rounds = schedule(players, size, games, at_once=players % 2 == 1)
        tables = [table for own in rounds for table in own]

        for own in rounds:
            seated = [player for table in own for player in table]
            assert len(seated) == len(set(seated))
        assert players % full or len(rounds) == games
        played = Counter(player for table in tables for player in table)
        short = full == 2 and players * games % 2
        assert sorted(played[each] for each in range(players)) == [games - short] + [games] * (players - 1)
        smaller = [table for table in tables if len(table) != full]
        assert len(smaller) <= (0 if full == 2 else -players * games % full)
        assert min(map(len, tables)) >= 2
        taken = count_seats(tables)
        for player in range(players):
            assert spread([taken[player, seat] for seat in range(full)]) <= (2 if smaller else 1)
        # Twelve at tables of 4 must repeat from the second round on.
        assert spread(meetings(players, rounds)) <= (1 if full == 2 else 3 if (players, size) == (12, 4) else 2)


@pytest.mark.parametrize(
    ("players", "size", "games", "times"),
    [
        (7, 4, 4, 2),
        (7, 3, 3, 1),
        (9, 3, 4, 1),
        (13, 4, 4, 1),
        (16, 4, 5, 1),
        (5, 2, 4, 1),
        (6, 2, 10, 2),
        (21, 2, 20, 1),
    ],
)
def test_where_a_perfect_schedule_exists_all_pairs_meet_equally_often(players, size, games, times):
    assert set(meetings(players, schedule(players, size, games))) == {times}


def test_a_large_field_repeats_no_pair():
    assert max(meetings(199, schedule(199, 4, 6))) == 1
