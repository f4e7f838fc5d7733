"""Seats one round of a Swiss tournament: players of like score together, and as few repeats as can be found."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count, islice

from app.domain.tournaments.seats import Lineup, count_seats, fairest_order

# The searches' budgets. Counting steps, not seconds, keeps the result the same on any machine.
_MAX_SEATS_TRIED = 20_000
_MAX_PASSES = 6
# Greater than any sum of squared differences in points, so that avoiding a repeat comes first.
_REPEAT_COST = 10**7


def table_sizes(players: int, table_size: int) -> list[int]:
    """The fewest tables, as equal as can be. Only tables of 2 can leave a player over."""
    tables = min(-(-players // table_size), players // 2)
    seated = min(players, tables * table_size)
    return [seated // tables + (number < seated % tables) for number in range(tables)]


def seat_round(points: Mapping[int, float], earlier: Sequence[Lineup], table_size: int) -> list[Lineup]:
    """`points` has the players to seat, the best first. A table of one is a bye, in `earlier` and in the result."""
    ranking, sizes = list(points), table_sizes(len(points), table_size)
    games = [table for table in earlier if len(table) > 1]
    met = Counter(pair for table in games for both in combinations(table, 2) for pair in (both, both[::-1]))
    byes: list[Lineup] = [()]
    if sum(sizes) < len(ranking):
        had = Counter(table[0] for table in earlier if len(table) == 1)
        fewest = min(had[player] for player in ranking)
        byes = [(player,) for player in reversed(ranking) if had[player] == fewest]
    # The lowest player who is due a bye gets it, unless that would force a repeat on the others.
    budget = count(_MAX_SEATS_TRIED, -1)
    for bye in byes:
        if tables := _without_repeats([each for each in ranking if each not in bye], sizes, met, budget):
            break
    else:
        bye = byes[0]
        queue = (each for each in ranking if each not in bye)
        tables = [list(islice(queue, size)) for size in sizes]
    cost = {a: {b: _REPEAT_COST * met[a, b] ** 2 + (points[a] - points[b]) ** 2 for b in ranking} for a in ranking}
    _improve(tables, cost)
    tables.sort(key=lambda table: min(map(ranking.index, table)))
    taken = count_seats(games)
    return [fairest_order(table, taken) for table in tables] + ([bye] if bye else [])


def _without_repeats(
    ranking: list[int], sizes: list[int], met: Counter[tuple[int, int]], budget: Iterator[int]
) -> list[list[int]] | None:
    """Fills the tables from the top, by backtracking."""

    def open_table(waiting: list[int], sizes: list[int]) -> list[list[int]] | None:
        # The best player who is still waiting may need one of the smaller tables.
        for size in dict.fromkeys(sizes):
            later = sizes[:]
            later.remove(size)
            if found := fill(waiting[:1], size, waiting[1:], 0, later):
                return found
        return None

    def fill(table: list[int], size: int, waiting: list[int], start: int, later: list[int]) -> list[list[int]] | None:
        if len(table) == size:
            rest = open_table(waiting, later) if later else []
            return None if rest is None else [table, *rest]
        for place in range(start, len(waiting)):
            if not any(met[waiting[place], each] for each in table):
                if next(budget) < 0:
                    return None
                if found := fill([*table, waiting[place]], size, waiting[:place] + waiting[place + 1 :], place, later):
                    return found
        return None

    return open_table(ranking, sizes)


def _improve(tables: list[list[int]], cost: Mapping[int, Mapping[int, float]]) -> None:
    """Swaps players between tables while that lowers the cost of all pairs."""
    for _ in range(_MAX_PASSES):
        improved = False
        for one, other in combinations(tables, 2):
            for seat in range(len(one)):
                for other_seat in range(len(other)):
                    a, b = one[seat], other[other_seat]
                    of_a, of_b = cost[a], cost[b]
                    change = sum([of_b[each] - of_a[each] for each in one if each != a])
                    if change + sum([of_a[each] - of_b[each] for each in other if each != b]) < 0:
                        one[seat], other[other_seat], improved = b, a, True
        if not improved:
            return
