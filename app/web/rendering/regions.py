"""A page is regions. Each is drawn only when what it shows changes, and sent only to those who lack it."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from app.web.rendering.templates import Renderer

_MAX_REUSED = 2048


class Region(NamedTuple):
    id: str
    # Called with a voice and the facts. Its markup's root has the region's id.
    render: Callable[..., Markup]
    # Immutable. The region is drawn again when they change.
    facts: tuple[object, ...]
    # Compared instead, where the markup depends on only a part of the facts.
    key: tuple[object, ...] | None = None


class RegionCache:
    """Remembers the latest drawing of each region."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._cached: dict[str, tuple[tuple[object, ...], Markup]] = {}

    def render_all(self, regions: Iterable[Region]) -> dict[str, Markup]:
        rendered = {}
        for region_id, render, facts, key in regions:
            cached, key = self._cached.get(region_id), (render, key or facts)
            if cached is None or cached[0] != key:
                cached = self._cached[region_id] = (key, render(self._renderer, *facts))
            rendered[region_id] = cached[1]
        return rendered


class SentRegions:
    """What one browser has been sent."""

    def __init__(self) -> None:
        self._shown: Mapping[str, Markup] = {}
        # Of the reader's own regions, only the key and a hash: their markup would be a fifth of a socket's memory.
        self._own: dict[str, tuple[object, tuple[object, ...], int]] = {}

    def update_own(self, renderer: Renderer, regions: Iterable[Region]) -> str:
        lacking = []
        for region_id, render, facts, key in regions:
            shown, key = self._own.get(region_id), key or facts
            if shown is None or shown[0] is not render or shown[1] != key:
                markup = render(renderer, *facts)
                self._own[region_id] = (render, key, hash(markup))
                if shown is None or shown[2] != hash(markup):
                    lacking.append(markup)
        return "".join(lacking)

    def update(self, regions: Mapping[str, Markup]) -> str:
        shown, self._shown = self._shown, regions
        return "".join([markup for region_id, markup in regions.items() if shown.get(region_id) != markup])


def macro(template: str, name: str, reused: bool = False) -> Callable[..., Markup]:
    """For a region whose facts a macro can lay out as they are. `reused` is for small facts that often come again."""

    def render(renderer: Renderer, *facts: object) -> Markup:
        return renderer.macro(template, name, *facts)

    return lru_cache(_MAX_REUSED, typed=True)(render) if reused else render
