"""The fares and the income that a waiting player would meet if it were their turn. fares.js draws them."""

from markupsafe import Markup

from app.domain.murano.income import best_income
from app.domain.murano.ring import opening_voyages
from app.domain.murano.state import Phase, Table
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.rendering.caching import cache_fragment
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

_render = macro("games/murano/targets.html", "fares", cached=True)
_NONE = Region("fares", _render, ("", None))


def region(room_view: RoomView, view: View) -> Region:
    table, seat = view.table, view.seat
    if seat is None or seat == table.turn.seat or room_view.past or table.turn.phase is Phase.OVER:
        return _NONE
    return Region("fares", _fares, (table, seat), key=(seat, table.players[seat].numbers, table.ships, table.lands))


def _fares(renderer: Renderer, table: Table, seat: int) -> Markup:
    prices = _prices(table.ships, len(table.edition.ring), table.players[seat].numbers.ship_discount)
    return _render(renderer, prices, best_income(table, seat))


@cache_fragment()
def _prices(ships: tuple[int, ...], size: int, discount: int) -> str:
    return ",".join([str(voyage.price) if voyage else "null" for voyage in opening_voyages(ships, size, discount)])
