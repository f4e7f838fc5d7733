"""Previews what a galley could buy and sell at a port if it sailed there."""

from typing import NamedTuple

from app.domain.serenissima.buying import possible_quotes, price_for
from app.domain.serenissima.selling import Sale, sale, wants
from app.domain.serenissima.state import Galley, Port, Table


class Market(NamedTuple):
    good: str
    # The range of the good's price. The two differ until the port's owner has quoted a price.
    lowest: int
    highest: int
    # The sales of the galley's cargo into the next free squares, in the order that pays most.
    sales: tuple[Sale, ...]

    @property
    def takings(self) -> int:
        return sum(each.price + each.bonus for each in self.sales)


def market(table: Table, galley: Galley, port: Port) -> Market:
    seat, price = galley.owner, price_for(table, galley.owner, port)
    prices = possible_quotes(table, port) if price is None else (price,)
    wanted = [good for good in dict.fromkeys(galley.cargo) if wants(port, good)]
    wanted.sort(key=lambda good: -sale(table, seat, port, good).bonus)
    sales = []
    for good in wanted[: port.size - len(port.warehouse)]:
        sales.append(sale(table, seat, port, good))
        port = port._replace(warehouse=(*port.warehouse, good))
    return Market(port.good, prices[0], prices[-1], tuple(sales))
