"""A page is made of regions.

A region is rendered only when its inputs change, and sent only to browsers that do not have it yet.
"""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from app.web.rendering.caching import cache_fragment
from app.web.rendering.templates import Renderer

# Larger private regions are mostly the mover's, which nobody else could reuse.
MAX_REUSED_CHARACTERS = 2000

CHECKSUM_SEPARATOR = "."
_LARGE_REGION = 400


# Not frozen, nor a named tuple: a move makes dozens, and those take twice as long to make.
@dataclass(slots=True)
class Region:
    id: str
    # Called as `render(renderer, *args)`. The root element of its markup must have the region's id.
    render: Callable[..., Markup]
    # Must be immutable. The region is rendered again when they change.
    args: tuple[object, ...]
    # Compared instead of `args`, if the markup depends on only a part of them.
    key: tuple[object, ...] | None = None


@dataclass(slots=True)
class _Rendered:
    render: object
    key: tuple[object, ...]
    markup: Markup
    # The version of the cache in which the markup last changed.
    version: int


class RegionCache:
    """Keeps the latest markup of each region. Each update is a version, so a browser's state is one number."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._regions: dict[str, _Rendered] = {}
        self._latest_changes = ""
        self.version = 0

    @property
    def markup(self) -> dict[str, Markup]:
        return {region_id: each.markup for region_id, each in self._regions.items()}

    def update(self, regions: Iterable[Region]) -> None:
        before, version, after, changed = self._regions, self.version + 1, {}, []
        for region in regions:
            rendered, render, key = before.get(region.id), region.render, region.key or region.args
            if rendered is None or rendered.render is not render or rendered.key != key:
                markup = render(self._renderer, *region.args)
                if rendered is None or rendered.markup != markup:
                    changed.append(markup)
                    rendered = _Rendered(render, key, markup, version)
                else:
                    rendered = _Rendered(render, key, markup, rendered.version)
            after[region.id] = rendered
        self._regions, self._latest_changes, self.version = after, "".join(changed), version

    def changes_since(self, version: int) -> str:
        if version == self.version - 1:
            return self._latest_changes
        return "".join([each.markup for each in self._regions.values() if each.version > version])


class LatestCalls:
    """Remembers each render function's latest call, which the next viewer with the same arguments reuses.

    It compares all the arguments and never a region's `key`, so a viewer gets only what their own arguments render.
    """

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._calls: dict[object, tuple[tuple[object, ...], Markup]] = {}

    def render(self, render: Callable[..., Markup], args: tuple[object, ...]) -> Markup:
        call = self._calls.get(render)
        if call is not None and call[0] == args:
            return call[1]
        markup = render(self._renderer, *args)
        if len(markup) <= MAX_REUSED_CHARACTERS:
            self._calls[render] = (args, markup)
        return markup

    def clear(self) -> None:
        self._calls.clear()


class SentRegions:
    """Tracks the regions that one browser has been sent, so that only changes are sent next."""

    def __init__(self) -> None:
        self._shared: Mapping[str, Markup] = {}
        self._version = 0
        # Private regions keep only their key and a hash: their markup would be a fifth of a socket's memory.
        self._private: dict[str, tuple[object, tuple[object, ...], int]] = {}

    def update_private(self, calls: LatestCalls, regions: Iterable[Region]) -> str:
        changed = []
        for region in regions:
            previous, render, key = self._private.get(region.id), region.render, region.key or region.args
            if previous is None or previous[0] is not render or previous[1] != key:
                markup = calls.render(render, region.args)
                self._private[region.id] = (render, key, hash(markup))
                if previous is None or previous[2] != hash(markup):
                    changed.append(markup)
        return "".join(changed)

    def update_shared(self, cache: RegionCache) -> str:
        """The cache must be the same in every call."""
        previous, self._version = self._version, cache.version
        return cache.changes_since(previous)

    def update(self, regions: Mapping[str, Markup]) -> str:
        previous, self._shared = self._shared, regions
        return "".join([markup for region_id, markup in regions.items() if previous.get(region_id) != markup])


def checksum(markup: str) -> str:
    return f"{zlib.crc32(markup.encode()):x}"


def checksums_of_large(regions: Mapping[str, Markup]) -> str:
    """A page hands these to its first socket, which then need not send the same markup again."""
    return CHECKSUM_SEPARATOR.join(checksum(markup) for markup in regions.values() if len(markup) >= _LARGE_REGION)


def macro(template: str, name: str, cached: bool = False) -> Callable[..., Markup]:
    """Makes a render function from a template macro. Use `cached` if the arguments are small and often recur."""

    def render(renderer: Renderer, *args: object) -> Markup:
        return renderer.macro(template, name, *args)

    return cache_fragment(max_entries=2048, typed=True)(render) if cached else render
