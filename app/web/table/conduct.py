"""The table's clock, and the bar that speaks up when a game is not simply going on."""

from markupsafe import Markup

from app.domain.log_entries import Repair
from app.domain.table_status import TableStatus
from app.services.runtime.room_view import RoomView
from app.web.regions import Region, macro
from app.web.table.notes import note_line
from app.web.voice import Voice

TEMPLATE = "gameplay/table_status.html"
_UNTROUBLED = TableStatus()
_CALM = Region("table-status", macro(TEMPLATE, "no_status"), ())
_draw_clock = macro(TEMPLATE, "clock")


def clock_region(view: RoomView) -> Region:
    clock = view.clock
    running = [(seat, clock.seats[seat], clock.deadline(seat)) for seat in view.awaited if clock.turn_seconds]
    return Region("clock", _draw_clock, (tuple((view.room.names[each[0]], *each) for each in running),))


def conduct_region(view: RoomView) -> Region:
    repair = _latest_repair(view)
    if view.past or (view.conduct == _UNTROUBLED and repair is None):
        return _CALM
    key = (view.room, view.my_seat, view.conduct, view.attendance, repair)
    return Region("table-status", _bar, (view, repair), key)


def _latest_repair(view: RoomView) -> Repair | None:
    """It stays in sight until somebody moves."""
    latest = next(view.log(), None)
    if latest is None or latest.seat is not None or not isinstance(event := latest.events[0], Repair):
        return None
    return event


def _bar(voice: Voice, view: RoomView, repair: Repair | None) -> Markup:
    line = repair and note_line(voice, repair)
    return voice.draw(TEMPLATE, "status_bar", view, view.conduct, line and line.text)
