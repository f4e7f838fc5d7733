"""Selling goods into warehouses."""

from dataclasses import dataclass
from typing import NamedTuple

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.serenissima.edition import NEW_MARKETS
from app.domain.serenissima.events import Sold
from app.domain.serenissima.move import Move, own_galley, port_at_galley, require_good
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import Phase, Port, State, Table


class Sale(NamedTuple):
    good: str
    price: int
    bonus: int = 0


def wants(port: Port, good: str) -> bool:
    return not (port.full or port.has(good))


def sale(table: Table, seat: int, port: Port, good: str) -> Sale:
    """What this seat would get for a good that the port wants."""
    warehouse = table.edition.warehouses[port.size]
    price = warehouse.prices[len(port.warehouse)]
    if table.edition.variant != NEW_MARKETS or port.owner is None:
        return Sale(good, price)
    if port.owner == seat:
        return Sale(good, 0)
    produce_counts = table.edition.rulings.bonus_counts_produce
    known = any(each.has(good) if produce_counts else good in each.warehouse for each in table.ports_of(port.owner))
    return Sale(good, price, 0 if known else warehouse.bonus)


def legal_sales(table: Table, seat: int) -> list[str]:
    return [
        f"sell {galley.id} {good}"
        for galley in table.galleys
        if galley.owner == seat and galley.cargo and (port := table.port_at(galley.zone))
        for good in dict.fromkeys(galley.cargo)
        if wants(port, good)
    ]


@dataclass(frozen=True)
class Sell(Move):
    form = "sell GALLEY GOOD"
    due = (Phase.SELL,)

    galley: int
    good: str

    def check(self, table: Table, seat: int) -> None:
        galley = own_galley(table, seat, self.galley)
        port = port_at_galley(table, galley)
        require_good(galley, self.good)
        if self.good == port.good:
            raise IllegalMove(MoveReason.PRODUCED_HERE)
        if self.good in port.warehouse:
            raise IllegalMove(MoveReason.ALREADY_STORED)
        if port.full:
            raise IllegalMove(MoveReason.WAREHOUSE_FULL)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, galley = state.table, state.table.galley(self.galley)
        port = table.port(galley.zone)
        good, price, bonus = sale(table, seat, port, self.good)
        table = table.with_galley(galley.minus(good)).with_port(port._replace(warehouse=(*port.warehouse, good)))
        return Step(State(table.with_gain(seat, price + bonus)), (Sold(galley.id, port.id, good, price, bonus),))
