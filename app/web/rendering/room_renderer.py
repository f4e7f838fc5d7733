"""All the regions of a room's page, for one reader."""

from weakref import WeakValueDictionary

from markupsafe import Markup

from app.services.runtime.room_view import RoomView
from app.web.games.registry import PRESENTERS
from app.web.rendering.regions import Region, RegionCache, SentRegions, macro
from app.web.rendering.table_log import log_regions
from app.web.rendering.table_players import ratings_region
from app.web.rendering.table_status import clock_region, table_status_region
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import waiting_regions

_render_audience = macro("macros.html", "spectators", reused=True)
_render_seq = macro("macros.html", "page_seq", reused=True)


def layout_of(view: RoomView) -> str:
    """What a page's frame depends on. When it changes, the page loads again."""
    if view.started:
        return f"game-{view.my_seat}"
    return f"{view.status}-{'host' if view.is_host else 'visitor' if view.my_seat is None else 'seated'}"


class RoomRenderer:
    """For one room in one language."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._shared_cache = RegionCache(renderer)
        self._caches: dict[int | None, RegionCache] = {}
        self._shared: dict[str, Markup] = {}
        self._shared_at: object = None

    def render_all(self, view: RoomView) -> dict[str, Markup]:
        cache = self._caches.get(view.my_seat) or self._caches.setdefault(view.my_seat, RegionCache(self._renderer))
        return cache.render_all(_own_regions(view)) | self._render_shared(view)

    def news(self, view: RoomView, sent: SentRegions) -> str:
        """What this screen lacks."""
        return sent.update_own(self._renderer, _own_regions(view)) + sent.update(self._render_shared(view))

    def _render_shared(self, view: RoomView) -> dict[str, Markup]:
        if view.started and (moment := (view.room.version, view.seq, view.presence)) != self._shared_at:
            self._shared, self._shared_at = self._shared_cache.render_all(_shared_regions(view.as_spectator())), moment
        return self._shared


def _own_regions(reader: RoomView) -> list[Region]:
    if not reader.started:
        return waiting_regions(reader)
    return [*PRESENTERS[reader.room.setup.game].private_regions(reader), table_status_region(reader)]


def _shared_regions(spectator: RoomView) -> list[Region]:
    room, company = spectator.room, spectator.presence
    presenter = PRESENTERS[room.setup.game]
    return [
        *presenter.shared_regions(spectator),
        *log_regions(spectator, presenter.narrator(room.setup)),
        clock_region(spectator),
        Region("spectators", _render_audience, (company.spectators, company.nameless)),
        *([ratings_region(spectator)] if room.rated else []),
        Region("page-seq", _render_seq, (spectator.seq,)),
    ]


_room_renderers: WeakValueDictionary[tuple[str, Renderer], RoomRenderer] = WeakValueDictionary()


def shared_room_renderer(room_id: str, renderer: Renderer) -> RoomRenderer:
    """It lives for as long as a socket holds it."""
    return _room_renderers.setdefault((room_id, renderer), RoomRenderer(renderer))
