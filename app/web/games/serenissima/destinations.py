"""The zones that a galley can reach, with what it could sell and buy at each port."""

from itertools import groupby
from typing import NamedTuple

from app.domain.serenissima.markets import market
from app.domain.serenissima.sailing import Route, Sail, reach
from app.domain.serenissima.state import Galley, Table
from app.web.games.presenter import MOVE_SEPARATOR, QUEUE_SEPARATOR
from app.web.games.serenissima import names
from app.web.games.serenissima.buttons import Button
from app.web.games.serenissima.geometry import AREAS
from app.web.i18n.translator import Translator

MAX_SUGGESTIONS = 3


class Destination(NamedTuple):
    route: Route
    # The goods aboard that the port would buy, each with what it would pay.
    sells: tuple[tuple[str, int], ...] = ()
    revenue: int = 0
    # The good that the port produces, and its price or range of prices.
    good: str = ""
    price: str = ""

    @property
    def zone(self) -> str:
        return self.route.path[-1]

    @property
    def guarded(self) -> bool:
        """A rival's galley is on the way, so passing needs permission."""
        return any(self.route.permissions)


def within_reach(table: Table, galley: Galley) -> tuple[Destination, ...]:
    found = []
    for zone, route in reach(table, galley).items():
        destination = Destination(route)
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


def _steps(route: Route, steps: list[str]) -> str:
    """Puts a separator after each step of a voyage. Those that follow a step that needs permission are queued."""
    separators = (QUEUE_SEPARATOR if rivals else MOVE_SEPARATOR for rivals in route.permissions)
    return "".join(step + separator for step, separator in zip(steps, separators, strict=True))


def as_json(destinations: tuple[Destination, ...]) -> list[list[object]]:
    """The destinations, the best first, for the script that highlights them on the map.

    This is the largest part of an update. So each entry is a price, the sales, and the routes to all the ports that
    share them, and a route names its zones by number.
    """
    return [
        [price, dict(sells), " ".join(_numbered(each.route) for each in alike)]
        for (price, sells), alike in groupby(_best_first(destinations), lambda each: (each.price, each.sells))
    ]


def _numbered(route: Route) -> str:
    return _steps(route, [str(AREAS[zone].number) for zone in route.path])


def suggestions(translator: Translator, destinations: tuple[Destination, ...]) -> list[tuple[str, Button]]:
    """The best destinations, each with its zone. The map offers all the rest."""
    return [(each.zone, _sail_button(translator, each)) for each in _best_first(destinations)[:MAX_SUGGESTIONS]]


def _best_first(destinations: tuple[Destination, ...]) -> list[Destination]:
    """The best markets, then the nearest ports."""
    return sorted(destinations, key=lambda each: (-each.revenue, not each.good, each.guarded, len(each.route.path)))


def _sail_button(translator: Translator, destination: Destination) -> Button:
    notes = []
    if destination.sells:
        goods = names.goods(translator, tuple(good for good, _ in destination.sells))
        notes.append(translator.gettext("buys {goods}", goods=goods))
    elif destination.good:
        notes.append(translator.gettext("sells {good}", good=names.item(translator, destination.good)))
    if destination.guarded:
        notes.append(translator.gettext("needs permission"))
    label = translator.gettext("To {zone}", zone=names.zone(translator, destination.zone))
    route = destination.route
    moves = _steps(route, [str(Sail(route.galley, zone)) for zone in route.path])[:-1]
    return Button(moves, label, note="; ".join(notes), amount=destination.revenue)
