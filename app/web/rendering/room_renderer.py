"""Renders the regions of a room's page: those that all viewers share, and those private to one viewer."""

from collections.abc import Container, Sequence
from weakref import WeakValueDictionary

from markupsafe import Markup

from app.services.runtime.room_view import RoomView
from app.web.games.registry import PRESENTERS
from app.web.rendering.regions import (
    LatestCalls,
    Region,
    RegionCache,
    RegionGroup,
    SentRegions,
    checksum,
    macro,
    ungrouped,
)
from app.web.rendering.table_curtain import curtain_regions
from app.web.rendering.table_log import LogRenderer
from app.web.rendering.table_menu import seat_menu_region
from app.web.rendering.table_players import identity_regions, ratings_region
from app.web.rendering.table_status import clock_region, follows_each_move, table_status_region
from app.web.rendering.templates import Renderer
from app.web.rendering.waiting_room import waiting_regions

_render_spectators = macro("macros.html", "spectators", cached=True)
_render_seq = macro("macros.html", "page_seq", cached=True)


def layout_of(view: RoomView) -> str:
    """Identifies the layout around the regions. The page reloads when this value changes."""
    if view.started:
        return "game-curtain" if view.viewer.behind_curtain else f"game-{view.my_seat}"
    return f"{view.status}-{'host' if view.is_host else 'visitor' if view.my_seat is None else 'seated'}"


class RoomRenderer:
    """Renders one room in one language. Shared regions are rendered once for all viewers."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._shared = RegionCache(renderer)
        self._shared_key: object = None
        self._seating: object = None
        self._log = LogRenderer(renderer)
        self._caches: dict[int | None, RegionCache] = {}
        self._private_calls = LatestCalls(renderer)

    def render_all(self, view: RoomView) -> dict[str, Markup]:
        cache = self._caches.get(view.my_seat) or self._caches.setdefault(view.my_seat, RegionCache(self._renderer))
        self._update_shared(view)
        cache.update(self._private_regions(view))
        return cache.markup | self._shared.markup

    def render_changes(self, view: RoomView, sent: SentRegions) -> str:
        """Returns the regions that changed since `sent`, and records them as sent."""
        self._update_shared(view)
        return sent.update_private(self._private_calls, self._private_regions(view)) + sent.update_shared(self._shared)

    def render_missing(self, view: RoomView, sent: SentRegions, checksums: Container[str]) -> str:
        """Records every region as sent, and returns those that the page does not have already."""
        self.render_changes(view, sent)
        regions = ungrouped(self._private_regions(view))
        private = [self._private_calls.render(region.render, region.args) for region in regions]
        return "".join([each for each in (*private, *self._shared.markup.values()) if checksum(each) not in checksums])

    def _update_shared(self, view: RoomView) -> None:
        if view.started and (key := (view.room.version, view.seq, view.presence)) != self._shared_key:
            spectator = view.as_spectator()
            self._seating = _seating_of(spectator)
            self._shared.update(self._shared_regions(spectator))
            self._shared_key = key
            self._private_calls.clear()

    def _private_regions(self, view: RoomView) -> Sequence[Region | RegionGroup]:
        if not view.started:
            return waiting_regions(view)
        return [
            *PRESENTERS[view.room.setup.game].private_regions(view),
            RegionGroup(_private_seating_regions, (view,), (self._seating, view.viewer)),
        ]

    def _shared_regions(self, spectator: RoomView) -> list[Region | RegionGroup]:
        setup = spectator.room.setup
        presenter = PRESENTERS[setup.game]
        return [
            *presenter.shared_regions(spectator),
            *self._log.regions(spectator, presenter.narrator(setup)),
            RegionGroup(_shared_seating_regions, (spectator,), (self._seating,)),
            Region("page-seq", _render_seq, (spectator.seq,)),
        ]


def _seating_of(view: RoomView) -> tuple[object, ...]:
    """All that the regions around the game depend on. A move within a turn seldom changes any of it."""
    seq = view.seq if not view.control.to_move or follows_each_move(view) else None
    return view.room, view.control, view.table_status, view.presence, view.clock, view.past, seq


def _private_seating_regions(view: RoomView) -> list[Region]:
    return [table_status_region(view), *([] if view.past else [seat_menu_region(view)]), *curtain_regions(view)]


def _shared_seating_regions(spectator: RoomView) -> list[Region]:
    presence = spectator.presence
    return [
        *identity_regions(spectator),
        clock_region(spectator),
        Region("spectators", _render_spectators, (presence.spectators, presence.nameless)),
        *([ratings_region(spectator)] if spectator.room.rated else []),
    ]


_room_renderers: WeakValueDictionary[tuple[str, Renderer], RoomRenderer] = WeakValueDictionary()


def shared_room_renderer(room_id: str, renderer: Renderer) -> RoomRenderer:
    """Returns the renderer that a room's sockets share. It is freed when the last of them closes."""
    return _room_renderers.setdefault((room_id, renderer), RoomRenderer(renderer))
