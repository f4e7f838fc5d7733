"""The turn clock, and the status bar for pauses, votes, absences and repairs."""

from itertools import takewhile

from markupsafe import Markup

from app.domain.catalogue import game_named
from app.domain.history import Proxy
from app.domain.log_entries import Repair
from app.domain.room import Status
from app.domain.table_status import TableStatus
from app.services.runtime.room_view import RoomView
from app.web.rendering.regions import Region, macro
from app.web.rendering.table_events import table_event_line
from app.web.rendering.templates import Renderer

TEMPLATE = "gameplay/table_status.html"
_DEFAULT_STATUS = TableStatus()
_EMPTY_REGION = Region("table-status", macro(TEMPLATE, "no_status"), ())
_render_clock = macro(TEMPLATE, "clock")


def clock_region(view: RoomView) -> Region:
    clock = view.clock
    timed = [seat for seat in view.awaited if clock.deadline(seat) is not None]
    running = [(seat, clock.seats[seat], clock.must_move_by(seat)) for seat in timed]
    return Region("clock", _render_clock, (tuple((view.room.names[each[0]], *each) for each in running),))


def table_status_region(view: RoomView) -> Region:
    repair, ordered = _latest_repair(view), _ordered_moves(view)
    if view.past or (
        view.table_status == _DEFAULT_STATUS and repair is None and not ordered and view.my_seat not in view.out_of_time
    ):
        return _EMPTY_REGION
    key = (view.room, view.viewer, view.table_status, view.control, repair, ordered)
    return Region("table-status", _render_status_bar, (view, repair, ordered), key)


def follows_each_move(view: RoomView) -> bool:
    """Whether the next move can change the status bar, even if it is within a turn."""
    return game_named(view.room.setup.game).orders is not None or _latest_repair(view) is not None


def _latest_repair(view: RoomView) -> Repair | None:
    """A repair stays in the status bar until the next move."""
    latest = view.latest
    if latest is None or latest.seat is not None or not isinstance(event := latest.events[0], Repair):
        return None
    return event


def _ordered_moves(view: RoomView) -> int:
    """Counts the moves that the viewer's standing orders have made since they last moved themselves."""
    if view.my_seat is None or game_named(view.room.setup.game).orders is None or view.status is not Status.PLAYING:
        return 0
    own = (entry for entry in view.log() if entry.seat == view.my_seat and entry.move is not None)
    return sum(1 for _ in takewhile(lambda entry: entry.proxy is Proxy.STANDING_ORDER, own))


def _render_status_bar(renderer: Renderer, view: RoomView, repair: Repair | None, ordered: int) -> Markup:
    line = repair and table_event_line(renderer, repair)
    return renderer.macro(TEMPLATE, "status_bar", view, view.table_status, line and line.text, ordered)
