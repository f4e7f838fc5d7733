"""The curtain of a shared device: whose turn it is, and the buttons that lift it."""

from app.domain.room import Status
from app.services.runtime.room_view import RoomView
from app.web.rendering.regions import Region, macro

TEMPLATE = "gameplay/curtain.html"
_EMPTY_REGION = Region("curtain", macro(TEMPLATE, "no_curtain"), ())
_render_curtain = macro(TEMPLATE, "curtain")


def curtain_regions(view: RoomView) -> list[Region]:
    if not view.viewer.behind_curtain or view.past:
        return []
    if view.status is not Status.PLAYING:
        return [_EMPTY_REGION]
    seats = tuple(seat for seat in sorted(view.viewer.seats) if seat not in view.resigned)
    mover = next((seat for seat in view.awaited if seat in seats), None)
    held = tuple(seat for seat in seats if seat in view.table_status.away)
    return [Region("curtain", _render_curtain, (view.room.id, view.room.names, seats, mover, held))]
