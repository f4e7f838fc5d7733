"""A page is made of regions.

A region is rendered only when its inputs change, and sent only to browsers that do not have it yet.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from app.web.rendering.caching import cache_fragment
from app.web.rendering.templates import Renderer


class Region(NamedTuple):
    id: str
    # Called as `render(renderer, *args)`. The root element of its markup must have the region's id.
    render: Callable[..., Markup]
    # Must be immutable. The region is rendered again when they change.
    args: tuple[object, ...]
    # Compared instead of `args`, if the markup depends on only a part of them.
    key: tuple[object, ...] | None = None


class RegionCache:
    """Keeps the latest markup of each region."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._cached: dict[str, tuple[tuple[object, ...], Markup]] = {}

    def render_all(self, regions: Iterable[Region]) -> dict[str, Markup]:
        rendered = {}
        for region_id, render, args, key in regions:
            cached, key = self._cached.get(region_id), (render, key or args)
            if cached is None or cached[0] != key:
                cached = self._cached[region_id] = (key, render(self._renderer, *args))
            rendered[region_id] = cached[1]
        return rendered


class SentRegions:
    """Tracks the regions that one browser has been sent, so that only changes are sent next."""

    def __init__(self) -> None:
        self._shared: Mapping[str, Markup] = {}
        # Private regions keep only their key and a hash: their markup would be a fifth of a socket's memory.
        self._private: dict[str, tuple[object, tuple[object, ...], int]] = {}

    def update_private(self, renderer: Renderer, regions: Iterable[Region]) -> str:
        changed = []
        for region_id, render, args, key in regions:
            previous, key = self._private.get(region_id), key or args
            if previous is None or previous[0] is not render or previous[1] != key:
                markup = render(renderer, *args)
                self._private[region_id] = (render, key, hash(markup))
                if previous is None or previous[2] != hash(markup):
                    changed.append(markup)
        return "".join(changed)

    def update(self, regions: Mapping[str, Markup]) -> str:
        previous, self._shared = self._shared, regions
        return "".join([markup for region_id, markup in regions.items() if previous.get(region_id) != markup])


def macro(template: str, name: str, cached: bool = False) -> Callable[..., Markup]:
    """Makes a render function from a template macro. Use `cached` if the arguments are small and often recur."""

    def render(renderer: Renderer, *args: object) -> Markup:
        return renderer.macro(template, name, *args)

    return cache_fragment(max_entries=2048, typed=True)(render) if cached else render
