"""A league's divisions, and promotion between seasons."""

from collections.abc import Sequence
from itertools import groupby, islice, pairwise

from app.domain.tournaments.standings import Row
from app.domain.tournaments.tournament import Participant, PlayerStatus


def in_divisions(players: Sequence[Participant], divisions: int, table_size: int) -> list[Participant]:
    """Splits the players evenly, by seed, with newcomers last. There are no more divisions than can fill a table."""
    count = max(1, min(divisions, len(players) // table_size))
    queue = iter(sorted(players, key=lambda each: (each.seed is None, each.seed or 0)))
    sizes = [len(players) // count + (number < len(players) % count) for number in range(count)]
    return [each._replace(division=number) for number, size in enumerate(sizes, 1) for each in islice(queue, size)]


def movements(standings: Sequence[Row], promoted: int) -> dict[int, int]:
    """Returns the next division of each player who goes up or down. At most half of a division goes each way."""
    staying_on = (row.player for row in standings if row.player.status is PlayerStatus.ACTIVE)
    divisions = [list(own) for _, own in groupby(staying_on, lambda each: each.division)]
    moved: dict[int, int] = {}
    for upper, lower in pairwise(divisions):
        count = min(promoted, len(upper) // 2, len(lower) // 2)
        moved |= {each.number: lower[0].division for each in upper[len(upper) - count :]}
        moved |= {each.number: upper[0].division for each in lower[:count]}
    return moved


def next_season_players(standings: Sequence[Row], promoted: int) -> list[Participant]:
    """Seeds those who played to the end.

    Whoever changes division is seeded first in the new one, so that a field that shrinks undoes no promotion.
    """
    moved = movements(standings, promoted)
    players = [row.player for row in standings if row.player.status is PlayerStatus.ACTIVE and not row.player.gone]
    players.sort(key=lambda each: (moved.get(each.number, each.division), each.number not in moved))
    return [
        Participant(seed, each.user, division=moved.get(each.number, each.division), seed=seed)
        for seed, each in enumerate(players, 1)
    ]
