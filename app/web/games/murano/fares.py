"""The fares and the income that a waiting player would meet if it were their turn. fares.js draws them."""

from markupsafe import Markup

from app.domain.murano.income import best_income
from app.domain.murano.ring import opening_fares
from app.domain.murano.state import Phase, Table
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

_render = macro("games/murano/targets.html", "fares", cached=True)


def region(room_view: RoomView, view: View) -> Region:
    table, seat = view.table, view.seat
    if seat is None or seat == table.turn.seat or room_view.past or table.turn.phase is Phase.OVER:
        return Region("fares", _render, ("", None))
    return Region("fares", _fares, (table, seat), key=(seat, table.players[seat].numbers, table.ships, table.lands))


def _fares(renderer: Renderer, table: Table, seat: int) -> Markup:
    fares = opening_fares(table.ships, len(table.edition.ring), table.players[seat].numbers.ship_discount)
    prices = ",".join(["null" if fare is None else str(fare) for fare in fares])
    return _render(renderer, prices, best_income(table, seat))
