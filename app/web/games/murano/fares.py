"""The fares and the income that a waiting player would meet if it were their turn. fares.js draws them."""

from markupsafe import Markup

from app.domain.murano.income import best_income
from app.domain.murano.ring import opening_voyages
from app.domain.murano.state import Phase
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/targets.html"

_render_prices = macro(TEMPLATE, "fares", cached=True)
_render_income = macro(TEMPLATE, "best_income", cached=True)
_NONE = Region("fares", _render_prices, ("",))


def region(room_view: RoomView, view: View) -> Region:
    table, seat = view.table, view.seat
    if seat is None or seat == table.turn.seat or room_view.past or table.turn.phase is Phase.OVER:
        return _NONE
    return Region("fares", _fares, (table.ships, len(table.edition.ring), table.players[seat].numbers.ship_discount))


def income_region(view: View) -> Region:
    return Region("best-income", _render_income, (None if view.seat is None else best_income(view.table, view.seat),))


def _fares(renderer: Renderer, ships: tuple[int, ...], size: int, discount: int) -> Markup:
    prices = [str(voyage.price) if voyage else "null" for voyage in opening_voyages(ships, size, discount)]
    return _render_prices(renderer, ",".join(prices))
