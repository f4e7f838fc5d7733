"""The cheapest way to make a quay this turn's action."""

from typing import NamedTuple

from app.domain.errors import IllegalMove
from app.domain.murano.reasons import Why
from app.domain.murano.ring import ship_price
from app.domain.murano.state import Table


class Voyage(NamedTuple):
    # From and to, in the order of sailing. Empty if the last ship already stands there.
    legs: tuple[tuple[int, int], ...]
    price: int


def cheapest_voyage(table: Table, quay: int) -> Voyage | None:
    """Whatever it costs; None if no ships can do it this turn."""
    sailed, ships, size = table.turn.sailed, table.ships, len(table.edition.ring)
    if sailed and sailed[-1] == quay:
        return Voyage((), 0)
    behind = (quay - 1) % size
    while behind not in ships:
        behind = (behind - 1) % size
    legs = [(behind, quay)]
    # Ships in the way each move up by one, the foremost first.
    space = quay
    while space in ships:
        if space == behind:
            return None
        legs.insert(0, (space, (space + 1) % size))
        space = (space + 1) % size
    price = 0
    for count, (origin, _) in enumerate(legs, len(sailed)):
        if origin in sailed:
            return None
        price += ship_price(table, count)
    return Voyage(tuple(legs), price)


def voyage_refusal(voyage: Voyage | None, gold: int) -> IllegalMove | None:
    if voyage is None:
        return IllegalMove(Why.OUT_OF_REACH)
    return IllegalMove(Why.NEEDS_GOLD, price=voyage.price, gold=gold) if voyage.price > gold else None
