"""The part of the table's menu that applies only while the viewer still plays."""

from app.domain.catalogue import game_named
from app.domain.clock import has_bank
from app.domain.room import Status
from app.services.runtime.room_view import RoomView
from app.web.rendering.regions import Region, macro

TEMPLATE = "gameplay/table_menu.html"
_EMPTY_REGION = Region("seat-menu", macro(TEMPLATE, "no_seat_menu"), ())
_render_seat_menu = macro(TEMPLATE, "seat_menu")


def seat_menu_region(view: RoomView) -> Region:
    if view.my_seat is None or view.status is not Status.PLAYING or view.my_seat in view.resigned:
        return _EMPTY_REGION
    has_orders = game_named(view.room.setup.game).orders is not None
    has_holidays = has_bank(view.room.turn_seconds)
    return Region("seat-menu", _render_seat_menu, (view.room.id, has_orders, has_holidays))
