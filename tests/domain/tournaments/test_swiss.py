import random
from collections import Counter
from itertools import combinations

import pytest

from app.domain.tournaments.swiss import seat_round


def pairs(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("players", range(2, 41))
def test_every_field_is_seated_whole_with_fair_byes_and_without_needless_repeats(players, size, slow):
    chance, points, earlier, byes = random.Random(players), dict.fromkeys(range(players), 0), [], Counter()
    for number in range(1, 8 if slow else 4):
        tables = seat_round(dict(sorted(points.items(), key=lambda each: -each[1])), earlier, size)

        assert sorted(player for table in tables for player in table) == list(range(players))
        sizes = [len(table) for table in tables if len(table) > 1]
        assert size >= max(sizes) <= min(sizes) + 1
        assert len(tables) == -(-players // size)
        assert len(tables) - len(sizes) == (size == 2 and players % 2)
        byes.update(table[0] for table in tables if len(table) == 1)
        assert max(byes[each] for each in points) <= min(byes[each] for each in points) + 1
        # By the Hajnal-Szemeredi theorem, there is a seating without repeats while nobody has met this many.
        if (number - 1) * (size - 1) < len(sizes):
            assert not pairs(tables) & pairs(earlier)
        earlier += tables
        for table in tables:
            for player, gain in zip(chance.sample(table, len(table)), (6, 4, 2, 0), strict=False):
                points[player] += gain


def test_players_of_like_score_sit_together():
    points = {player: 6 - player // 4 * 2 for player in range(16)}
    first_round = [tuple(range(start, 16, 4)) for start in range(4)]

    assert [sorted(table) for table in seat_round(points, first_round, 4)] == [
        list(range(start, start + 4)) for start in range(0, 16, 4)
    ]


def test_the_bye_goes_to_the_lowest_player_who_has_had_none():
    assert seat_round({0: 6, 4: 6, 2: 6, 1: 0, 3: 0}, [(0, 1), (2, 3), (4,)], 2)[-1] == (3,)


def test_whoever_moved_second_moves_first_next():
    assert seat_round({0: 6, 3: 6, 1: 0, 2: 0}, [(0, 1), (2, 3)], 2) == [(3, 0), (1, 2)]
