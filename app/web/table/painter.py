"""All the regions of a room's page, for one reader."""

from weakref import WeakValueDictionary

from markupsafe import Markup

from app.services.runtime.room_view import RoomView
from app.web.games import PRESENTERS
from app.web.regions import Canvas, Region, Screen, macro
from app.web.table.conduct import clock_region, conduct_region
from app.web.table.log import log_regions
from app.web.table.ratings import ratings_region
from app.web.table.waiting import waiting_regions
from app.web.voice import Voice

_draw_audience = macro("macros.html", "spectators", reused=True)
_draw_pulse = macro("macros.html", "page_seq", reused=True)


def layout_of(view: RoomView) -> str:
    """What a page's frame depends on. When it changes, the page loads again."""
    if view.started:
        return f"game-{view.my_seat}"
    return f"{view.status}-{'host' if view.is_host else 'visitor' if view.my_seat is None else 'seated'}"


class Painter:
    """For one room in one language."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._shared_canvas = Canvas(voice)
        self._canvases: dict[int | None, Canvas] = {}
        self._shared: dict[str, Markup] = {}
        self._shared_at: object = None

    def paint(self, view: RoomView) -> dict[str, Markup]:
        canvas = self._canvases.get(view.my_seat) or self._canvases.setdefault(view.my_seat, Canvas(self._voice))
        return canvas.paint(_own_regions(view)) | self._paint_shared(view)

    def news(self, view: RoomView, screen: Screen) -> str:
        """What this screen lacks."""
        return screen.update_own(self._voice, _own_regions(view)) + screen.update(self._paint_shared(view))

    def _paint_shared(self, view: RoomView) -> dict[str, Markup]:
        if view.started and (moment := (view.room.version, view.seq, view.company)) != self._shared_at:
            self._shared, self._shared_at = self._shared_canvas.paint(_shared_regions(view.as_spectator())), moment
        return self._shared


def _own_regions(reader: RoomView) -> list[Region]:
    if not reader.started:
        return waiting_regions(reader)
    return [*PRESENTERS[reader.room.setup.game].private_regions(reader), conduct_region(reader)]


def _shared_regions(spectator: RoomView) -> list[Region]:
    room, company = spectator.room, spectator.company
    presenter = PRESENTERS[room.setup.game]
    return [
        *presenter.shared_regions(spectator),
        *log_regions(spectator, presenter.narrator(room.setup)),
        clock_region(spectator),
        Region("spectators", _draw_audience, (company.spectators, company.nameless)),
        *([ratings_region(spectator)] if room.rated else []),
        Region("page-seq", _draw_pulse, (spectator.seq,)),
    ]


_painters: WeakValueDictionary[tuple[str, Voice], Painter] = WeakValueDictionary()


def shared_painter(room_id: str, voice: Voice) -> Painter:
    """It lives for as long as a socket holds it."""
    return _painters.setdefault((room_id, voice), Painter(voice))
