"""The part of the board that never changes: the town round the lagoon, the islands, their names and bridges."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from app.domain.murano.edition import Edition, Island, Kind, Site
from app.web.games.murano import geometry, layout
from app.web.games.murano.geometry import Box, Point
from app.web.games.murano.layout import Arrangement
from app.web.rendering.caching import cache_fragment, cache_per_edition
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/scenery.html"
# How many drawings of each kind `scenery.svg` has.
_GARDENS, _HAMLETS = 5, 4
_COMPASS = {Point(1, 0): "east", Point(0, -1): "north", Point(-1, 0): "west", Point(0, 1): "south"}


class IslandScenery(NamedTuple):
    island: Island
    spot: Markup
    quayside: str
    coast: str
    lawns: str
    cells: list[tuple[Site, Point, str]]
    hamlets: list[tuple[Point, int]]
    moorings: list[tuple[str, Point]]
    jetty: str


class Lagoon(NamedTuple):
    arrangement: Arrangement
    # The mooring posts, each halfway between two berths, with the way of sailing there.
    posts: list[tuple[Point, str]]
    boats: list[Point]


@cache_per_edition
def _spots(edition: Edition) -> dict[str, str]:
    return layout.arrangements(edition)[0].spots()


@cache_per_edition
def spot(edition: Edition, kind: str, index: int) -> Markup:
    """The attributes that put an element on a quay, a berth or an island."""
    name = f"{kind}-{index}"
    return Markup('data-spot="{}" transform="{}"').format(name, _spots(edition)[name])


def page_context(renderer: Renderer, edition: Edition) -> dict[str, object]:
    """What `layers.html` and `art.svg` need of an edition."""
    return {
        "background": _background(renderer, edition),
        "signs": _signs(renderer, edition),
        "view_box": _view_box(layout.arrangements(edition)[0].board),
        "busy_streets": [tile.id for tile in edition.tiles.values() if tile.kind is Kind.STREET and tile.colours],
    }


def _view_box(box: Box) -> str:
    return f"{box.left:g} {box.top:g} {box.width:g} {box.height:g}"


@cache_fragment(max_entries=128)
def _background(renderer: Renderer, edition: Edition) -> Markup:
    arrangements = layout.arrangements(edition)
    plans = [
        {
            "whole": _view_box(each.board),
            "basin": _view_box(each.basin),
            "scale": round(each.scale, 3),
            "labelSize": layout.LABEL_SIZE,
            "spots": each.spots(),
        }
        for each in arrangements
    ]
    lagoons = [Lagoon(each, list(_posts(each)), layout.open_water(each)) for each in arrangements]
    islands = [_island(edition, island) for island in edition.islands.values()]
    return renderer.macro(TEMPLATE, "background", plans, lagoons, islands, edition.tiles.values())


@cache_fragment(max_entries=128)
def _signs(renderer: Renderer, edition: Edition) -> Markup:
    """The islands' names, which stand above every piece and mark."""
    return renderer.macro(TEMPLATE, "signs", layout.arrangements(edition))


def _island(edition: Edition, island: Island) -> IslandScenery:
    def ground(site: Site) -> str:
        return "track" if site.is_street else f"garden-{(site.column + 2 * site.row + island.index) % _GARDENS}"

    return IslandScenery(
        island,
        spot(edition, "island", island.index),
        geometry.quayside(island),
        geometry.coast(island),
        geometry.lawns(island),
        [(site, geometry.cell(island, site), ground(site)) for site in island.sites],
        [(point, (island.index + number) % _HAMLETS) for number, point in enumerate(geometry.beaches(island))],
        [(colour, geometry.mooring(island, index)) for index, colour in enumerate(edition.mooring_colours)],
        geometry.jetty(island),
    )


def _posts(arrangement: Arrangement) -> Iterator[tuple[Point, str]]:
    for one, other in pairwise(arrangement.berths):
        if one.heading == other.heading:
            yield Point((one.ship.x + other.ship.x) / 2, (one.ship.y + other.ship.y) / 2), _COMPASS[one.heading]
