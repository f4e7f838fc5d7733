"""Sailing the shared ships around the ring, and finding the cheapest way to a quay."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano.events import Sailed
from app.domain.murano.move import Move, unaffordable
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Phase, State, Table, replaced


def ship_price(table: Table, already_sailed: int) -> int:
    return _price(already_sailed, table.mover.numbers.ship_discount)


def _price(already_sailed: int, discount: int) -> int:
    """The first ship of a turn is free, and each costs one more than the last."""
    return max(0, already_sailed - discount)


def open_water(table: Table, origin: int) -> list[int]:
    """The quays between a ship and the next one ahead."""
    size = len(table.edition.ring)
    spaces = []
    space = (origin + 1) % size
    while space not in table.ships:
        spaces.append(space)
        space = (space + 1) % size
    return spaces


def spent_ships(table: Table) -> tuple[int, ...]:
    """Where the ships stand that may not sail again this turn."""
    return table.turn.sailed if table.edition.rulings.ships_sail_once else ()


def sailable_ships(table: Table) -> list[tuple[int, list[int]]]:
    """Lists the ships that the mover may still sail, each with the quays that it can reach."""
    if ship_price(table, len(table.turn.sailed)) > table.mover.gold:
        return []
    spent = spent_ships(table)
    return [(ship, open_water(table, ship)) for ship in table.ships if ship not in spent]


def legal_sailings(table: Table) -> list[str]:
    return [f"sail {ship} {to}" for ship, reach in sailable_ships(table) for to in reach]


@dataclass(frozen=True)
class Sail(Move):
    form = "sail FROM TO"
    phases = (Phase.SAIL, Phase.ACT)

    origin: int
    to: int

    def obstacle(self, table: Table) -> IllegalMove | None:
        if max(self.origin, self.to) >= len(table.edition.ring):
            return IllegalMove(MoveReason.UNKNOWN_SPACE, last=len(table.edition.ring) - 1)
        if self.origin not in table.ships:
            return IllegalMove(MoveReason.NO_SHIP_THERE)
        if self.origin in spent_ships(table):
            return IllegalMove(MoveReason.SHIP_HAS_SAILED)
        if self.origin == self.to:
            return IllegalMove(MoveReason.SHIP_MUST_MOVE)
        if self.to not in open_water(table, self.origin):
            return IllegalMove(MoveReason.SHIP_BLOCKED)
        return unaffordable(table.mover, ship_price(table, len(table.turn.sailed)))

    def play(self, state: State, chance: Chance) -> Step[State]:
        table = state.table
        price = ship_price(table, len(table.turn.sailed))
        return Step(State(self.applied(table), state.cards), (Sailed(self.origin, self.to, price),))

    def applied(self, table: Table) -> Table:
        turn, mover = table.turn, table.mover
        price = ship_price(table, len(turn.sailed))
        players = table.players
        if price:
            players = replaced(players, turn.seat, mover._replace(gold=mover.gold - price))
        return table._replace(
            ships=replaced(table.ships, table.ships.index(self.origin), self.to),
            turn=turn._replace(phase=Phase.ACT, sailed=(*turn.sailed, self.to)),
            players=players,
        )


class Voyage(NamedTuple):
    """The sailings that make a quay this turn's action, and their price."""

    # The (from, to) quays of each sailing, in order. It is empty if the last ship is already at the quay.
    legs: tuple[tuple[int, int], ...]
    price: int


def cheapest_voyage(table: Table, quay: int) -> Voyage | None:
    """Finds the cheapest voyage to the quay, even if the mover cannot pay. None if there is none this turn."""
    turn, discount = table.turn, table.mover.numbers.ship_discount
    return _voyage(quay, table.ships, len(table.edition.ring), turn.sailed, spent_ships(table), discount)


def cheapest_voyages(table: Table) -> tuple[Voyage | None, ...]:
    """The `cheapest_voyage` to each quay of the ring."""
    turn, discount = table.turn, table.mover.numbers.ship_discount
    if not turn.sailed:
        return opening_voyages(table.ships, len(table.edition.ring), discount)
    return _voyages(table.ships, len(table.edition.ring), turn.sailed, spent_ships(table), discount)


@lru_cache(maxsize=256)
def _voyages(
    ships: tuple[int, ...], size: int, sailed: tuple[int, ...], spent: tuple[int, ...], discount: int
) -> tuple[Voyage | None, ...]:
    return tuple([_voyage(quay, ships, size, sailed, spent, discount) for quay in range(size)])


def _voyage(
    quay: int, ships: tuple[int, ...], size: int, sailed: tuple[int, ...], spent: tuple[int, ...], discount: int
) -> Voyage | None:
    if sailed and sailed[-1] == quay:
        return Voyage((), 0)
    legs = _legs_to(quay, ships, size)
    if legs is None:
        return None
    price = 0
    for count, (origin, _) in enumerate(legs, len(sailed)):
        if origin in spent:
            return None
        price += _price(count, discount)
    return Voyage(legs, price)


# Every waiting player is shown these voyages' prices, and the next mover the voyages themselves.
@lru_cache(maxsize=1024)
def opening_voyages(ships: tuple[int, ...], size: int, discount: int) -> tuple[Voyage | None, ...]:
    """The cheapest voyage to each quay of the ring at the start of a turn. None if it would be out of reach."""
    totals = list(accumulate([_price(sailed, discount) for sailed in range(len(ships))]))
    voyages, behind = [], max(ships)
    for quay in range(size):
        if quay in ships:
            voyages.append(
                _shared_voyage(legs, totals[len(legs) - 1]) if (legs := _legs_to(quay, ships, size)) else None
            )
            behind = quay
        else:
            voyages.append(_shared_voyage(((behind, quay),), totals[0]))
    return tuple(voyages)


# A ring has few different voyages, and finding one here is quicker than making it.
_shared_voyage = lru_cache(maxsize=4096)(Voyage)


def _legs_to(quay: int, ships: tuple[int, ...], size: int) -> tuple[tuple[int, int], ...] | None:
    behind = (quay - 1) % size
    while behind not in ships:
        behind = (behind - 1) % size
    legs: tuple[tuple[int, int], ...] = ((behind, quay),)
    # Ships in the way each move up by one, the foremost first.
    space = quay
    while space in ships:
        if space == behind:
            return None
        legs = ((space, (space + 1) % size), *legs)
        space = (space + 1) % size
    return legs


def voyage_refusal(voyage: Voyage | None, gold: int) -> IllegalMove | None:
    if voyage is None:
        return IllegalMove(MoveReason.OUT_OF_REACH)
    return IllegalMove(MoveReason.NEEDS_GOLD, price=voyage.price, gold=gold) if voyage.price > gold else None
