"""The final scoring: each player's best assignment of characters to gondoliers."""

from functools import lru_cache
from typing import NamedTuple

from app.domain.murano.characters import worth_by_island
from app.domain.murano.edition import SEAT_COLOURS
from app.domain.murano.state import Table, replaced


class Reveal(NamedTuple):
    """What one moored gondolier scores."""

    seat: int
    island: str
    colour: str
    character: str | None
    vp: int


def reveals_of(table: Table, seat: int, characters: tuple[str, ...]) -> tuple[Reveal, ...]:
    """What the seat's gondoliers would score if the game ended now."""
    spare = table.players[seat].numbers.spare_gondolier_vp
    worths = tuple(worth_by_island(table.edition.characters[card], table, seat) for card in characters)
    places = best_assignment(worths, tuple(moorings.count(seat) for moorings in table.moorings), spare)
    reveals = []
    for island, moorings in zip(table.edition.islands.values(), table.moorings, strict=True):
        cards = [card for card, place in enumerate(places) if place == island.index]
        for colour in (SEAT_COLOURS[index] for index, owner in enumerate(moorings) if owner == seat):
            if cards:
                card = cards.pop(0)
                reveals.append(Reveal(seat, island.id, colour, characters[card], worths[card][island.index]))
            else:
                reveals.append(Reveal(seat, island.id, colour, None, spare))
    return tuple(reveals)


def gain_from_mooring(table: Table, seat: int, characters: tuple[str, ...], island: int) -> int:
    """The VP that one more gondolier there would add if the game ended now. A mooring must be free."""

    def total(table: Table) -> int:
        return sum(reveal.vp for reveal in reveals_of(table, seat, characters))

    moorings = replaced(table.moorings[island], table.moorings[island].index(None), seat)
    return total(table._replace(moorings=replaced(table.moorings, island, moorings))) - total(table)


@lru_cache(maxsize=256)
def final_reveals(table: Table, characters: tuple[tuple[str, ...], ...]) -> tuple[Reveal, ...]:
    """What all gondoliers score, starting with the player who triggered the end of the game."""
    count, first = len(table.players), table.finisher or 0
    seats = [(first + offset) % count for offset in range(count)]
    return tuple(reveal for seat in seats for reveal in reveals_of(table, seat, characters[seat]))


@lru_cache(maxsize=1024)
def best_assignment(
    worths: tuple[tuple[int, ...], ...], gondoliers: tuple[int, ...], spare: int
) -> tuple[int | None, ...]:
    """Returns for each card the island where it scores, or None, so that the total is highest."""
    # Dynamic programming. The key is the free gondoliers on each island; the value is the best gain and its assignment.
    best: dict[tuple[int, ...], tuple[int, tuple[int | None, ...]]] = {gondoliers: (0, ())}
    for by_island in worths:
        so_far = best
        best = {free: (gain, (*places, None)) for free, (gain, places) in so_far.items()}
        for free, (gain, places) in so_far.items():
            for island, vp in enumerate(by_island):
                if free[island] and vp > spare:
                    left = replaced(free, island, free[island] - 1)
                    if left not in best or best[left][0] < gain + vp - spare:
                        best[left] = (gain + vp - spare, (*places, island))
    return max(best.values(), key=lambda each: each[0])[1]
