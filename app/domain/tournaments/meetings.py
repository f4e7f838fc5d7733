"""How evenly the pairs of a league meet, and a local search that evens them out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from random import Random

Round = list[list[int]]

# The search's budget. Counting swaps, not seconds, keeps its result the same on any machine.
_MAX_SWAPS_WEIGHED = 150_000
_MAX_STEPS_PER_TABLE = 250
_SWAPS_PER_STEP = 60
# A step costs as much as weighing this many swaps.
_STEP_COST = 15
# The chance to take a swap that raises the penalty by 1.
_WORSENING_CHANCE = 0.06


def spread(players: int, rounds: Iterable[Round]) -> int:
    """The most meetings of any pair, less the fewest."""
    met = Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))
    meetings = [met[pair] for pair in combinations(range(players), 2)]
    return max(meetings) - min(meetings)


def fair_meetings(players: int, tables: Iterable[Sequence[int]]) -> int:
    """In an even schedule, each pair meets this often or once more."""
    return sum(len(table) * (len(table) - 1) for table in tables) // (players * (players - 1))


def penalties(fewest: int, most: int, games: int) -> list[int]:
    """By a pair's meetings, which may pass `games` in the middle of a swap. It is 0 from `fewest` to `most`."""
    return [max(0, fewest - times, times - most) ** 2 for times in range(games + 3)]


def evened_out(players: int, rounds: list[Round], fewest: int, most: int) -> list[Round]:
    """Swaps players between tables until all pairs meet `fewest` to `most` times, or returns the closest it came."""
    return _Search(players, rounds, fewest, most).run()


class _Search:
    """A focused Metropolis search: it picks a pair with a penalty, and weighs the swaps that could mend it."""

    def __init__(self, players: int, rounds: list[Round], fewest: int, most: int) -> None:
        self._rng, self._fewest = Random(0), fewest
        self._rounds = [[table[:] for table in tables] for tables in rounds]
        self._tables = [table for tables in self._rounds for table in tables]
        self._round_of = [number for number, tables in enumerate(rounds) for _ in tables]
        # By player and round: their table.
        self._table_of: list[dict[int, int]] = [{} for _ in range(players)]
        self._met = [[0] * players for _ in range(players)]
        for index, table in enumerate(self._tables):
            for player in table:
                self._table_of[player][self._round_of[index]] = index
                for rival in table:
                    self._met[player][rival] += rival != player
        self._penalties = penalty = penalties(fewest, most, max(map(len, self._table_of)))
        # By pair: what one meeting more, and one fewer, adds to the penalty.
        self._more = [[penalty[times + 1] - penalty[times] for times in met] for met in self._met]
        self._fewer = [[penalty[times - 1] - penalty[times] for times in met] for met in self._met]
        pairs = list(combinations(range(players), 2))
        self._uneven = {(one, other): None for one, other in pairs if penalty[self._met[one][other]]}
        self._penalty = sum(penalty[self._met[one][other]] for one, other in pairs)
        self._weighed = 0

    def run(self) -> list[Round]:
        lowest, since_best = self._penalty, []
        for _ in range(_MAX_STEPS_PER_TABLE * len(self._tables)):
            if not self._penalty or self._weighed > _MAX_SWAPS_WEIGHED:
                break
            self._weighed += _STEP_COST
            index, player = self._crowded_place()
            change, other_index, rival = self._best_swap(index, player)
            if change <= 0 or self._rng.random() < _WORSENING_CHANCE**change:
                self._swap(index, player, other_index, rival)
                self._penalty += int(change)
                since_best.append((index, rival, other_index, player))
                if self._penalty < lowest:
                    lowest, since_best = self._penalty, []
        for undoing in reversed(since_best):
            self._swap(*undoing)
        return self._rounds

    def _crowded_place(self) -> tuple[int, int]:
        """A table, and a player who should leave it."""
        one, player = self._rng.choice(list(self._uneven))
        if self._rng.random() < 0.5:
            one, player = player, one
        met = self._met[one]
        if met[player] < self._fewest:
            # A frequent rival makes room for the one who is missing.
            most = max(met)
            player = self._rng.choice([rival for rival, times in enumerate(met) if times == most])
        shared = [index for index in self._table_of[one].values() if player in self._tables[index]]
        return self._rng.choice(shared), player

    def _best_swap(self, index: int, player: int) -> tuple[float, int, int]:
        """Returns the change of the penalty, and the table and the player to swap with."""
        own, random = self._tables[index], self._rng.random
        more, fewer = self._more[player], self._fewer[player]
        best, lowest = (float("inf"), index, player), float("inf")
        for other_index, rival in islice(self._swaps(index, player), _SWAPS_PER_STEP):
            other, change = self._tables[other_index], 0
            rivals_more, rivals_fewer = self._more[rival], self._fewer[rival]
            # Whoever sits at both tables goes on meeting both players.
            for each in own:
                if each != player and each not in other:
                    change += rivals_more[each] + fewer[each]
            for each in other:
                if each != rival and each not in own:
                    change += more[each] + rivals_fewer[each]
            self._weighed += 1
            if change < lowest and (drawn := change + random()) < lowest:
                best, lowest = (change, other_index, rival), drawn
        return best

    def _swaps(self, index: int, player: int) -> Iterator[tuple[int, int]]:
        """Yields the swaps that seat nobody twice in a round, first with those who best fit the player's table."""
        own, own_round, busy = self._tables[index], self._round_of[index], self._table_of[player]
        misfit = list(map(sum, zip(*(self._more[each] for each in own if each != player), strict=True)))
        first = self._rng.randrange(len(misfit))
        for rival in sorted([*range(first, len(misfit)), *range(first)], key=misfit.__getitem__):
            if (beside := self._table_of[rival].get(own_round)) is None:
                yield from ((other, rival) for number, other in self._table_of[rival].items() if number not in busy)
            elif beside != index:
                yield beside, rival

    def _swap(self, index: int, player: int, other_index: int, rival: int) -> None:
        del self._table_of[player][self._round_of[index]], self._table_of[rival][self._round_of[other_index]]
        self._replace(index, player, rival)
        self._replace(other_index, rival, player)

    def _replace(self, index: int, leaving: int, coming: int) -> None:
        table = self._tables[index]
        for each in table:
            if each != leaving:
                self._meet(leaving, each, -1)
                self._meet(coming, each, 1)
        table[table.index(leaving)] = coming
        self._table_of[coming][self._round_of[index]] = index

    def _meet(self, one: int, other: int, change: int) -> None:
        times, penalty = self._met[one][other] + change, self._penalties
        self._met[one][other] = self._met[other][one] = times
        self._more[one][other] = self._more[other][one] = penalty[times + 1] - penalty[times]
        self._fewer[one][other] = self._fewer[other][one] = penalty[times - 1] - penalty[times]
        pair = (one, other) if one < other else (other, one)
        if penalty[times]:
            self._uneven[pair] = None
        else:
            self._uneven.pop(pair, None)
