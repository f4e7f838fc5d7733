"""Cyclic designs, for leagues in which nearly all pairs must meet exactly as often. Swaps alone rarely find those.

The players stand in circles of equal length. Turning all circles by one place makes each table from the one before, so
only a few base tables are searched for. A pair's *difference* names all the pairs that it is turned into.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from math import gcd
from random import Random

from app.domain.tournaments.meetings import penalties

# The search's budget, in players tried at a table.
_MAX_TRIALS = 150_000
_WORSENING_CHANCE = 0.03
# By players, table size and games: the circles' length and the base tables of designs that take too long to find.
# fmt: off
_KNOWN = {
    (24, 4, 7): (3, [(0, 2, 10, 20), (0, 3, 19, 23), (0, 4, 7, 8), (0, 12, 13, 15), (1, 7, 10, 15),
                     (2, 4, 15, 23), (3, 4, 9, 13), (4, 16, 17, 18), (5, 13, 20, 23), (7, 16, 22, 23),
                     (8, 9, 14, 15), (8, 10, 13, 22), (8, 12, 18, 20), (10, 11, 19, 21)]),
    (25, 4, 8): (5, [(0, 1, 5, 12), (0, 2, 10, 24), (0, 7, 20, 21), (0, 14, 15, 17), (2, 15, 16, 20), (4, 5, 7, 15),
                     (5, 6, 10, 17), (5, 19, 20, 22), (9, 10, 12, 20), (10, 11, 15, 22)]),
    (28, 4, 9): (7, [(0, 11, 15, 18), (2, 3, 12, 23), (3, 5, 17, 27), (3, 6, 11, 19), (4, 10, 11, 23), (4, 14, 22, 27),
                     (8, 10, 24, 25), (8, 12, 17, 18), (16, 18, 23, 27)]),
    (32, 4, 11): (8, [(0, 10, 21, 27), (1, 3, 8, 12), (3, 4, 7, 24), (3, 25, 26, 30), (5, 9, 19, 22), (5, 11, 13, 17),
                      (6, 16, 22, 24), (6, 17, 21, 30), (8, 11, 27, 29), (9, 10, 17, 24), (14, 22, 23, 26)]),
    (36, 4, 12): (18, [(0, 16, 29, 34), (1, 4, 12, 31), (2, 11, 16, 26), (7, 13, 27, 30), (12, 13, 20, 34),
                       (23, 25, 34, 35)]),
    (40, 4, 13): (40, [(0, 1, 4, 13), (0, 2, 7, 24), (0, 6, 14, 25), (0, 10, 20, 30)]),
}
# fmt: on


def even_tables(players: int, size: int, games: int, fair: int) -> list[list[int]] | None:
    """Returns tables at which each pair meets `fair` times or once more, or None if it finds none."""
    if known := _KNOWN.get((players, size, games)):
        # A base table may come round to itself early.
        return [[*table] for table in dict.fromkeys(tuple(sorted(each)) for each in _turned(*known))]
    tables, seats_left = divmod(players * games, size)
    common = 1 if seats_left else gcd(players, tables)
    lengths = [each for each in range(common, size, -1) if not common % each][:2]
    for length in lengths:
        search = _Search(players, size, games, fair, length)
        if search.run(_MAX_TRIALS // len(lengths)):
            return list(_turned(length, search.bases))
    return None


def _turned(length: int, bases: Iterable[Sequence[int]]) -> Iterator[list[int]]:
    for table in bases:
        for turn in range(length):
            yield [each - each % length + (each + turn) % length for each in table]


class _Search:
    def __init__(self, players: int, size: int, games: int, fair: int, length: int) -> None:
        self._rng, self._length = Random(0), length
        numbers: dict[tuple[int, int, int], int] = {}
        # By pair: its difference, and how often it meets for each base table that has this difference.
        self._differences = [[(0, 0)] * players for _ in range(players)]
        for one in range(players):
            for other in range(players):
                there, back = self._difference(one, other), self._difference(other, one)
                number = numbers.setdefault(min(there, back), len(numbers))
                self._differences[one][other] = number, 1 + (there == back)
        self._met = [0] * len(numbers)
        self._penalties = penalties(fair, fair + 1, games * size)
        circles = players // length
        self._penalty = (len(numbers) - circles) * self._penalties[0]
        self.bases: list[list[int]] = [[] for _ in range(circles * games // size)]
        order = cycle(range(circles))
        for table in self.bases:
            for circle in islice(order, size):
                self._seat(table, self._best_of(circle, table))

    def run(self, trials: int) -> bool:
        """Each step takes a player from two base tables, and seats the best of each one's circle at the other."""
        rng = self._rng
        for _ in range(trials // (2 * self._length)):
            if not self._penalty:
                break
            before, pair = self._penalty, rng.choices(self.bases, k=2)
            leaving = [self._unseat(table, rng.choice(table)) for table in pair]
            circles = [each // self._length for each in rng.sample(leaving, 2)]
            coming = [
                self._seat(table, self._best_of(circle, table)) for table, circle in zip(pair, circles, strict=True)
            ]
            if self._penalty > before and rng.random() > _WORSENING_CHANCE ** (self._penalty - before):
                for table, player in zip(pair, coming, strict=True):
                    self._unseat(table, player)
                for table, player in zip(pair, leaving, strict=True):
                    self._seat(table, player)
        return not self._penalty

    def _difference(self, one: int, other: int) -> tuple[int, int, int]:
        return one // self._length, other // self._length, (other - one) % self._length

    def _best_of(self, circle: int, table: list[int]) -> int:
        met, penalty, best, lowest = self._met, self._penalties, 0, float("inf")
        for player in range(circle * self._length, (circle + 1) * self._length):
            if player not in table:
                change, differences = self._rng.random(), self._differences[player]
                for each in table:
                    number, times = differences[each]
                    change += penalty[met[number] + times] - penalty[met[number]]
                if change < lowest:
                    best, lowest = player, change
        return best

    def _seat(self, table: list[int], player: int) -> int:
        self._count(table, player, 1)
        table.append(player)
        return player

    def _unseat(self, table: list[int], player: int) -> int:
        table.remove(player)
        self._count(table, player, -1)
        return player

    def _count(self, table: list[int], player: int, sign: int) -> None:
        for each in table:
            number, times = self._differences[player][each]
            self._penalty -= self._penalties[self._met[number]]
            self._met[number] += sign * times
            self._penalty += self._penalties[self._met[number]]
