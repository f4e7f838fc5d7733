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
    # The goods aboard that the port would buy, each with what it would pay.
    sells: tuple[tuple[str, int], ...] = ()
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
            sells = tuple((sale.good, sale.price + sale.bonus) for sale in port_market.sales)
            destination = destination._replace(
                sells=sells, revenue=port_market.takings, good=port_market.good, price=price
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


def as_json(destinations: tuple[Destination, ...]) -> list[list[object]]:
    """The destinations, for the script that highlights them on the map.

    This is the largest part of an update, so it omits trailing empty fields. The best markets come first.
    """
    found = []
    for destination in _best_first(destinations):
        fields: list[object] = [destination.price, dict(destination.sells), destination.moves, destination.guarded]
        while fields and not fields[-1]:
            fields.pop()
        found.append([destination.path[-1], *fields])
    return found


def suggestions(translator: Translator, destinations: tuple[Destination, ...]) -> list[tuple[str, Button]]:
    """The best destinations, each with its zone. The map offers all the rest."""
    return [(each.path[-1], _sail_button(translator, each)) for each in _best_first(destinations)[:MAX_SUGGESTIONS]]


def _best_first(destinations: tuple[Destination, ...]) -> list[Destination]:
    """The best markets, then the nearest ports."""
    return sorted(destinations, key=lambda each: (-each.revenue, not each.good, each.guarded, len(each.path)))


def _sail_button(translator: Translator, destination: Destination) -> Button:
    notes = []
    if destination.sells:
        goods = names.goods(translator, tuple(good for good, _ in destination.sells))
        notes.append(translator.gettext("buys {goods}", goods=goods))
    elif destination.good:
        notes.append(translator.gettext("sells {good}", good=names.item(translator, destination.good)))
    if destination.guarded:
        notes.append(translator.gettext("needs permission"))
    label = translator.gettext("To {zone}", zone=names.zone(translator, destination.path[-1]))
    return Button(destination.moves, label, note="; ".join(notes), amount=destination.revenue)
