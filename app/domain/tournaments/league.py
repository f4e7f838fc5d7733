"""A league's whole schedule. Players are numbered from 0, and the same numbers always give the same schedule."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, cycle, islice

from app.domain.tournaments.seats import Lineup, balance_seats

# The search's budget. Counting swaps, not seconds, keeps its result the same on any machine.
_MAX_SWAPS_WEIGHED = 120_000
_MAX_STEPS_PER_TABLE = 60
_MAX_TABLES_PER_STEP = 200
# If two pairs' meetings differ by more than this, evenness is worth more rounds even where they cost time.
_MAX_SPREAD = 2
_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))

_Round = list[list[int]]


def schedule(players: int, table_size: int, games: int, at_once: bool = True) -> list[list[Lineup]]:
    """Returns the rounds' tables. Everyone plays `games` games, and nobody sits twice in a round.

    If the field does not divide, players take turns to sit a round out, so there are more rounds than games. If the
    seats do not add up either, a few tables are one smaller; at tables of 2, one player has a game fewer.
    `at_once` says that rounds do not wait for each other, so that more of them cost no time.
    """
    size = min(table_size, players)
    rounds = _round_robin(players, games) if size == 2 else _searched(players, size, games, at_once)
    ordered = iter(balance_seats([table for tables in rounds for table in tables]))
    return [[next(ordered) for _ in tables] for tables in rounds]


def _round_robin(players: int, games: int) -> list[_Round]:
    """The circle method: in round `r`, two players meet if their numbers add up to `2r`, and `r` is left over."""
    circle = players if players % 2 else players - 1
    whole, rest = divmod(games, players - 1)
    rounds = []
    for left_over in [*range(circle)] * whole + [*range(rest)]:
        tables = [[(left_over + step) % circle, (left_over - step) % circle] for step in range(1, circle // 2 + 1)]
        rounds.append(tables if circle == players else [*tables, [left_over, circle]])
    if circle == players and rest > 1:
        # Those who sat out in the unfinished circle play each other. An odd sum means that they have not met in it.
        rounds.append([[player, (rest - 1 | 1) - player] for player in range(rest % 2, (rest + 1) // 2)])
    return rounds


def _searched(players: int, size: int, games: int, at_once: bool) -> list[_Round]:
    if not players % size:
        return _Search(players, [_shifted(players // size, size, number) for number in range(games)]).run()[1]
    seats, queue = players * games, cycle(range(players))
    count = -(-seats // size)
    tables = [list(islice(queue, seats // count + (number < seats % count))) for number in range(count)]
    excess, rounds = _Search(players, _in_rounds(tables)).run()
    if excess and (at_once or _spread(players, rounds) > _MAX_SPREAD):
        # Some even schedules, such as seven players at tables of 3, have no two tables that fit in one round.
        free_excess, singles = _Search(players, [[table[:]] for each in rounds for table in each]).run()
        if free_excess < excess:
            return _in_rounds([table for (table,) in singles])
    return rounds


def _spread(players: int, rounds: list[_Round]) -> int:
    met = Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))
    meetings = [met[pair] for pair in combinations(range(players), 2)]
    return max(meetings) - min(meetings)


def _shifted(tables: int, size: int, round_number: int) -> _Round:
    """Puts the players in one row for each seat, and rotates each row by a different step each round.

    That repeats no pair for a prime number of tables. Four tables need the arithmetic of their finite field.
    """
    shift = round_number % (tables + 1 if tables == size else tables)
    if shift == tables:
        return [[row * tables + column for column in range(tables)] for row in range(size)]
    if tables == 4:
        return [[row * 4 + (table ^ _TIMES_IN_GF4[row][shift]) for row in range(size)] for table in range(4)]
    return [[row * tables + (table + row * shift) % tables for row in range(size)] for table in range(tables)]


def _in_rounds(tables: list[list[int]]) -> list[_Round]:
    """Puts each table in the first round that has none of its players."""
    rounds: list[tuple[set[int], _Round]] = []
    for table in tables:
        if not (fitting := next((each for each in rounds if each[0].isdisjoint(table)), None)):
            rounds.append(fitting := (set(), []))
        fitting[0].update(table)
        fitting[1].append(table)
    return [own for _, own in rounds]


class _Search:
    """A tabu search that swaps players between tables, to minimise the sum of the squares of all pairs' meetings."""

    def __init__(self, players: int, rounds: list[_Round]) -> None:
        self._rounds = rounds
        self._present = [{player for table in tables for player in table} for tables in rounds]
        self._tables = [(number, table) for number, tables in enumerate(rounds) for table in tables]
        self._met = [[0] * players for _ in range(players)]
        for _, table in self._tables:
            for one, other in combinations(table, 2):
                self._meet(one, other, 1)
        meetings = [self._met[one][other] for one, other in combinations(range(players), 2)]
        self._fair, more = divmod(sum(meetings), len(meetings))
        least = len(meetings) * self._fair**2 + more * (2 * self._fair + 1)
        self._excess = sum(times**2 for times in meetings) - least
        # By player and table: the step until which the player may not return to it.
        self._tabu: dict[tuple[int, int], int] = {}
        self._weighed = 0
        self._best: tuple[int, list[_Round]] | None = None

    def run(self) -> tuple[int, list[_Round]]:
        """Returns the best rounds found, and how far they are from all pairs meeting equally often."""
        places = self._crowded_places()
        for step in range(_MAX_STEPS_PER_TABLE * len(self._tables)):
            if not self._excess or self._weighed > _MAX_SWAPS_WEIGHED:
                break
            self._swap_best(*next(places), step)
        return self._keep_if_best()

    def _keep_if_best(self) -> tuple[int, list[_Round]]:
        if self._best is None or self._excess < self._best[0]:
            self._best = self._excess, [[table[:] for table in tables] for tables in self._rounds]
        return self._best

    def _crowded_places(self) -> Iterator[tuple[int, int]]:
        """Yields, without end, the tables and seats whose player meets one rival there clearly more than another."""
        while True:
            for index, (_, table) in enumerate(self._tables):
                for seat, player in enumerate(table):
                    met = self._met[player]
                    most = max([met[rival] for rival in table])
                    if most > self._fair + 1 or (most > 1 and most > min(met[:player] + met[player + 1 :]) + 1):
                        yield index, seat
            # Always yield a place: each player may meet their rivals evenly while the whole schedule is uneven.
            yield 0, 0

    def _swap_best(self, index: int, seat: int, step: int) -> None:
        own_round, own = self._tables[index]
        player, best = own[seat], None
        count = len(self._tables)
        # Starting elsewhere at each step breaks ties differently.
        for other_index in ((step * 7 + offset) % count for offset in range(min(count, _MAX_TABLES_PER_STEP))):
            other_round, other = self._tables[other_index]
            if player in other or (other_round != own_round and player in self._present[other_round]):
                continue
            if self._tabu.get((player, other_index), 0) > step:
                continue
            for other_seat, rival in enumerate(other):
                if other_round != own_round and rival in self._present[own_round]:
                    continue
                self._weighed += 1
                change = self._change(player, own, rival, other)
                if (best is None or change < best[0]) and self._tabu.get((rival, index), 0) <= step:
                    best = change, other_index, other_seat
            if best is not None and best[0] < 0 and self._excess > 4 * len(self._met):
                # While the schedule is far from even, take the first gain: finding the best is too slow.
                break
        self._weighed += 1
        if best is not None:
            change, other_index, other_seat = best
            if change > 0:
                self._keep_if_best()
            self._excess += change
            self._tabu[player, index] = self._tabu[self._tables[other_index][1][other_seat], other_index] = (
                step + 3 + step % 5
            )
            self._move(index, seat, self._tables[other_index][1][other_seat])
            self._move(other_index, other_seat, player)
            if (other_round := self._tables[other_index][0]) != own_round:
                for number in (own_round, other_round):
                    self._present[number] ^= {player, own[seat]}

    def _change(self, player: int, own: list[int], rival: int, other: list[int]) -> int:
        """What a swap adds to the sum of squares. Whoever sits at both tables goes on meeting both players."""
        mine, theirs, change = self._met[player], self._met[rival], 0
        for each in own:
            if each != player and each not in other:
                change += theirs[each] - mine[each] + 1
        for each in other:
            if each != rival and each not in own:
                change += mine[each] - theirs[each] + 1
        return 2 * change

    def _move(self, index: int, seat: int, newcomer: int) -> None:
        table = self._tables[index][1]
        for each in table:
            if each != table[seat]:
                self._meet(table[seat], each, -1)
                self._meet(newcomer, each, 1)
        table[seat] = newcomer

    def _meet(self, one: int, other: int, times: int) -> None:
        self._met[one][other] += times
        self._met[other][one] += times
