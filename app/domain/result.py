"""Who won a game, and every seat's place. Tables, records, ratings, lists and mails all take them from here."""

from collections.abc import Collection
from typing import NamedTuple

from app.domain.game import Standing


class Result(NamedTuple):
    # By seat, from 1.
    places: tuple[int, ...]
    # The seats that resigned, or that a bot held for their players at the end.
    forfeited: frozenset[int]
    # All seats, the best first.
    ranking: tuple[int, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


def result_of(standing: Standing, resigned: Collection[int] = (), left_to_bot: Collection[int] = ()) -> Result:
    """Seats that played on come first, by points and then money. Those left to a bot follow, then those that resigned.

    A bot made a forfeited seat's points, so they do not count: such seats share the last place of their group.
    If nobody is ahead of that group, they share the first, so that every finished game has a winner.
    """
    seats = range(len(standing.scores))
    groups = [2 if seat in resigned else 1 if seat in left_to_bot else 0 for seat in seats]
    ranks = [(groups[seat], -standing.scores[seat], -standing.tie_breakers[seat]) for seat in seats]

    def place(seat: int) -> int:
        if groups[seat]:
            return 1 if groups[seat] == min(groups) else sum(group <= groups[seat] for group in groups)
        return 1 + sum(rank < ranks[seat] for rank in ranks)

    forfeited = frozenset(seat for seat in seats if groups[seat])
    return Result(tuple(map(place, seats)), forfeited, tuple(sorted(seats, key=ranks.__getitem__)))
