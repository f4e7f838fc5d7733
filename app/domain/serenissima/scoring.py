"""Prosperity points, as they would be if the game ended now."""

from typing import NamedTuple

from app.domain.serenissima.state import Port, Table


class Prosperity(NamedTuple):
    capital: int
    ducats: int
    # The ports held, each with its points.
    ports: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return self.capital + self.ducats + sum(points for _, points in self.ports)


def holds_capital(table: Table, seat: int) -> bool:
    return table.port(table.capitals[seat]).owner == seat


def port_points(table: Table, port: Port) -> int:
    return table.edition.warehouses[port.size].points if port.full else table.edition.numbers.port_points


def prosperity(table: Table, seat: int) -> Prosperity:
    numbers = table.edition.numbers
    if not (table.edition.rulings.eliminated_players_score or table.in_play(seat)):
        return Prosperity(0, 0, ())
    return Prosperity(
        numbers.capital_points if holds_capital(table, seat) else 0,
        table.ducats[seat] // numbers.ducats_a_point,
        tuple((port.id, port_points(table, port)) for port in table.ports_of(seat)),
    )


def all_points(table: Table) -> tuple[int, ...]:
    return tuple(prosperity(table, seat).total for seat in range(len(table.ducats)))
