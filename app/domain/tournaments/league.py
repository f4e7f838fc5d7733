"""A league's whole schedule. Players are numbered from 0, and the same numbers always give the same schedule."""

from itertools import chain, cycle, islice
from random import Random

from app.domain.tournaments import cyclic
from app.domain.tournaments.meetings import Round, evened_out, fair_meetings, spread
from app.domain.tournaments.seats import Lineup, balance_seats

# If two pairs' meetings differ by more than this, evenness is worth more rounds even where they cost time.
_MAX_SPREAD = 2
_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def schedule(players: int, table_size: int, games: int, at_once: bool = True) -> list[list[Lineup]]:
    """Returns the rounds' tables. Everyone plays `games` games, and nobody sits twice in a round.

    If the field does not divide, players take turns to sit a round out, so there are more rounds than games. If the
    seats do not add up either, a few tables are one smaller; at tables of 2, one player has a game fewer.
    `at_once` says that rounds do not wait for each other, so that more of them cost no time. Then there may
    be more, if that makes the meetings more even.
    """
    size = min(table_size, players)
    rounds = _round_robin(players, games) if size == 2 else _searched(players, size, games, at_once)
    ordered = iter(balance_seats([table for tables in rounds for table in tables]))
    return [[next(ordered) for _ in tables] for tables in rounds]


def _round_robin(players: int, games: int) -> list[Round]:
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


def _searched(players: int, size: int, games: int, at_once: bool) -> list[Round]:
    """Keeps to the fewest rounds, unless more rounds make the meetings more even."""
    start = _first_rounds(players, size, games)
    fair = fair_meetings(players, chain.from_iterable(start))
    rounds = evened_out(players, start, fair, fair + 1)
    # The lowest penalty may still leave one pair above the fair range and another below it.
    for fewest in (fair - 1, fair):
        if spread(players, rounds) > _MAX_SPREAD:
            rounds = evened_out(players, rounds, fewest, fewest + _MAX_SPREAD)
    if (reached := spread(players, rounds)) > (1 if at_once else _MAX_SPREAD):
        # Some even schedules, such as seven players at tables of 3, have no two tables that fit in one round.
        tables = cyclic.even_tables(players, size, games, fair) or chain.from_iterable(rounds)
        singles = evened_out(players, [[table] for table in tables], fair, fair + 1)
        if spread(players, singles) < reached:
            return _in_rounds([table for (table,) in singles])
    return rounds


def _first_rounds(players: int, size: int, games: int) -> list[Round]:
    if not players % size:
        return [_shifted(players // size, size, number) for number in range(games)]
    seats, queue, rng = players * games, cycle(range(players)), Random(0)
    count = -(-seats // size)
    rounds = _in_rounds([list(islice(queue, seats // count + (number < seats % count))) for number in range(count)])
    for tables in rounds:
        shuffled = iter(rng.sample([*chain.from_iterable(tables)], sum(map(len, tables))))
        tables[:] = [list(islice(shuffled, len(table))) for table in tables]
    return rounds


def _shifted(tables: int, size: int, round_number: int) -> Round:
    """Puts the players in one row for each seat, and rotates each row by a different step each round.

    That repeats no pair for a prime number of tables. Four tables need the arithmetic of their finite field.
    """
    shift = round_number % (tables + 1 if tables == size else tables)
    if shift == tables:
        return [[row * tables + column for column in range(tables)] for row in range(size)]
    if tables == 4:
        return [[row * 4 + (table ^ _TIMES_IN_GF4[row][shift]) for row in range(size)] for table in range(4)]
    return [[row * tables + (table + row * shift) % tables for row in range(size)] for table in range(tables)]


def _in_rounds(tables: list[list[int]]) -> list[Round]:
    """Puts each table in the first round that has none of its players."""
    rounds: list[tuple[set[int], Round]] = []
    for table in tables:
        if not (fitting := next((each for each in rounds if each[0].isdisjoint(table)), None)):
            rounds.append(fitting := (set(), []))
        fitting[0].update(table)
        fitting[1].append(table)
    return [own for _, own in rounds]
