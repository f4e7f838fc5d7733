"""The zones that a galley can reach, with what it could sell and buy at each port."""

from typing import NamedTuple

from app.domain.serenissima.markets import market
from app.domain.serenissima.sailing import Route, Sail, reach
from app.domain.serenissima.state import Galley, Table
from app.web.games.presenter import MOVE_SEPARATOR, QUEUE_SEPARATOR
from app.web.games.serenissima import names
from app.web.games.serenissima.buttons import Button
from app.web.i18n.translator import Translator

MAX_SUGGESTIONS = 3


class Destination(NamedTuple):
    # The zones on the way, this one last.
    path: tuple[str, ...]
    # The sailing moves. Empty unless the galley may sail now.
    moves: str
    # A rival's galley is on the way, so passing needs permission.
    guarded: bool
    # The goods aboard that the port would buy, and what it would pay for them.
    sells: tuple[str, ...] = ()
    revenue: int = 0
    # The good that the port produces, and its price or range of prices.
    good: str = ""
    price: str = ""


def within_reach(table: Table, galley: Galley, sailing: bool) -> tuple[Destination, ...]:
    found = []
    for zone, route in reach(table, galley).items():
        destination = Destination(route.path, _voyage_moves(route) if sailing else "", bool(route.rivals))
        if port := table.port_at(zone):
            port_market = market(table, galley, port)
            price = (
                str(port_market.lowest)
                if port_market.lowest == port_market.highest
                else f"{port_market.lowest}…{port_market.highest}"
            )
            destination = Destination(
                *destination[:3],
                tuple(sale.good for sale in port_market.sales),
                port_market.takings,
                port_market.good,
                price,
            )
        found.append(destination)
    return tuple(found)


def _voyage_moves(route: Route) -> str:
    """The moves of the whole voyage. Those after a step that needs permission are queued."""
    steps = (
        f"{Sail(route.galley, zone)}{QUEUE_SEPARATOR if rivals else MOVE_SEPARATOR}"
        for zone, rivals in zip(route.path, route.permissions, strict=True)
    )
    return "".join(steps)[:-1]


def as_json(destinations: tuple[Destination, ...]) -> dict[str, list[object]]:
    """The destinations, for the script that highlights them on the map.

    This is the largest part of an update, so it omits routes that cannot be sailed now, and trailing empty fields.
    """
    found = {}
    for destination in destinations:
        route = [destination.moves, destination.path[:-1]] if destination.moves else []
        fields: list[object] = [destination.price, destination.sells, destination.revenue, destination.guarded, *route]
        while fields and not fields[-1]:
            fields.pop()
        found[destination.path[-1]] = fields
    return found


def suggestions(translator: Translator, destinations: tuple[Destination, ...]) -> list[tuple[str, Button]]:
    """The best markets, then the nearest ports, each with its zone. The map offers all the rest."""
    best = sorted(
        destinations,
        key=lambda destination: (
            -destination.revenue,
            not destination.good,
            destination.guarded,
            len(destination.path),
        ),
    )
    return [(destination.path[-1], _sail_button(translator, destination)) for destination in best[:MAX_SUGGESTIONS]]


def _sail_button(translator: Translator, destination: Destination) -> Button:
    notes = []
    if destination.sells:
        notes.append(translator.gettext("buys {goods}", goods=names.goods(translator, destination.sells)))
    elif destination.good:
        notes.append(translator.gettext("sells {good}", good=names.item(translator, destination.good)))
    if destination.guarded:
        notes.append(translator.gettext("needs permission"))
    label = translator.gettext("To {zone}", zone=names.zone(translator, destination.path[-1]))
    return Button(destination.moves, label, "phase-move", "; ".join(notes), destination.revenue)
