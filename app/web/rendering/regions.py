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
class RegionGroup:
    """Regions that are not even listed while `key` is unchanged. A region must always belong to the same group."""

    # Called as `regions(*args)`. It also identifies the group.
    regions: Callable[..., Iterable[Region]]
    args: tuple[object, ...]
    # Must be immutable, and hold all that the regions depend on.
    key: tuple[object, ...]


@dataclass(slots=True)
class _Rendered:
    render: object
    key: tuple[object, ...]
    markup: Markup
    # The version of the cache in which the markup last changed.
    version: int


@dataclass(slots=True)
class _RenderedGroup:
    key: tuple[object, ...]
    regions: dict[str, _Rendered]


class RegionCache:
    """Keeps the latest markup of each region. Each update is a version, so a browser's state is one number."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._ungrouped: dict[str, _Rendered] = {}
        self._groups: dict[object, _RenderedGroup] = {}
        self._latest_changes = ""
        self.version = 0

    @property
    def markup(self) -> dict[str, Markup]:
        return {region_id: each.markup for region_id, each in self._regions().items()}

    def update(self, parts: Iterable[Region | RegionGroup]) -> None:
        # Nothing is stored until every region has rendered, so that a failure loses no change.
        ungrouped: dict[str, _Rendered] = {}
        groups: dict[object, _RenderedGroup] = {}
        changed: list[str] = []
        for part in parts:
            if isinstance(part, Region):
                ungrouped[part.id] = self._rendered(part, self._ungrouped, changed)
                continue
            group = self._groups.get(part.regions)
            if group is None or group.key != part.key:
                known = group.regions if group else {}
                regions = {region.id: self._rendered(region, known, changed) for region in part.regions(*part.args)}
                group = _RenderedGroup(part.key, regions)
            groups[part.regions] = group
        self._ungrouped, self._groups, self._latest_changes = ungrouped, groups, "".join(changed)
        self.version += 1

    def changes_since(self, version: int) -> str:
        if version == self.version - 1:
            return self._latest_changes
        return "".join([each.markup for each in self._regions().values() if each.version > version])

    def _regions(self) -> dict[str, _Rendered]:
        regions: dict[str, _Rendered] = {}
        for group in self._groups.values():
            regions |= group.regions
        return regions | self._ungrouped

    def _rendered(self, region: Region, known: Mapping[str, _Rendered], changed: list[str]) -> _Rendered:
        before, render, key = known.get(region.id), region.render, region.key or region.args
        if before is not None and before.render is render and before.key == key:
            return before
        markup = render(self._renderer, *region.args)
        if before is not None and before.markup == markup:
            return _Rendered(render, key, markup, before.version)
        changed.append(markup)
        return _Rendered(render, key, markup, self.version + 1)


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
        self._group_keys: dict[object, tuple[object, ...]] = {}

    def update_private(self, calls: LatestCalls, parts: Iterable[Region | RegionGroup]) -> str:
        changed: list[str] = []
        for part in parts:
            if isinstance(part, Region):
                previous, render, key = self._private.get(part.id), part.render, part.key or part.args
                if previous is None or previous[0] is not render or previous[1] != key:
                    markup = calls.render(render, part.args)
                    self._private[part.id] = (render, key, markup_hash := hash(markup))
                    if previous is None or previous[2] != markup_hash:
                        changed.append(markup)
            elif self._group_keys.get(part.regions) != part.key:
                changed.append(self.update_private(calls, part.regions(*part.args)))
                self._group_keys[part.regions] = part.key
        return "".join(changed)

    def update_shared(self, cache: RegionCache) -> str:
        """The cache must be the same in every call."""
        previous, self._version = self._version, cache.version
        return cache.changes_since(previous)

    def update(self, regions: Mapping[str, Markup]) -> str:
        previous, self._shared = self._shared, regions
        return "".join([markup for region_id, markup in regions.items() if previous.get(region_id) != markup])


def ungrouped(parts: Iterable[Region | RegionGroup]) -> list[Region]:
    return [region for part in parts for region in ([part] if isinstance(part, Region) else part.regions(*part.args))]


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
