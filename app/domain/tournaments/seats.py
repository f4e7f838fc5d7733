"""The order of the players at each table, so that everyone takes each seat equally often."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

# The players of one table, by seat.
Lineup = tuple[int, ...]
# How often each player has taken each seat.
SeatCounts = Counter[tuple[int, int]]


def count_seats(tables: Iterable[Sequence[int]]) -> SeatCounts:
    return Counter((player, seat) for table in tables for seat, player in enumerate(table))


def fairest_order(table: Sequence[int], taken: SeatCounts) -> Lineup:
    """Gives the players the seats that they have had least."""
    return min(permutations(table), key=lambda order: sum(taken[player, seat] for seat, player in enumerate(order)))


def balance_seats(tables: Sequence[Sequence[int]]) -> list[Lineup]:
    """Orders all tables at once. If they are of one size, a player's counts of any two seats differ by one at most."""
    ordered = _by_edge_colouring(tables)
    if len(set(map(len, ordered))) > 1:
        # A smaller table has moved its players up to close a gap.
        taken = count_seats(ordered)
        for number, table in enumerate(ordered):
            taken.subtract(count_seats([table]))
            ordered[number] = fairest_order(table, taken)
            taken.update(count_seats([ordered[number]]))
    return ordered


def _by_edge_colouring(tables: Sequence[Sequence[int]]) -> list[Lineup]:
    """Colours the edges between tables and players with seats, as in the proof of Kőnig's theorem.

    A player's games are cut into groups of one table's size. Each group is a vertex, and so gets no seat twice.
    """
    size = max(map(len, tables))
    at_table: list[dict[int, tuple[int, int]]] = [{} for _ in tables]
    of_group: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    games: Counter[int] = Counter()

    def exchange(start: tuple[int, int], one: int, other: int) -> None:
        """Exchanges two seats along the alternating path from `start`."""
        path, group = [], start
        while (number := of_group[group].get(one)) is not None:
            path.append((number, group, one))
            if other not in at_table[number]:
                break
            group = at_table[number][other]
            path.append((number, group, other))
        for number, group, seat in path:
            del at_table[number][seat], of_group[group][seat]
        for number, group, seat in path:
            at_table[number][one + other - seat], of_group[group][one + other - seat] = group, number

    for number, table in enumerate(tables):
        for player in table:
            group = (player, games[player] // size)
            games[player] += 1
            seat = next(each for each in range(size) if each not in at_table[number])
            exchange(group, seat, next(each for each in range(size) if each not in of_group[group]))
            at_table[number][seat], of_group[group][seat] = group, number
    return [tuple(player for _, (player, _) in sorted(seats.items())) for seats in at_table]
