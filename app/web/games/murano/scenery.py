"""The part of the board that never changes: the town round the lagoon, the islands, their names and bridges."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from app.domain.murano.edition import SEAT_COLOURS, Edition, Island, Site
from app.web.games.murano import geometry, layout
from app.web.games.murano.geometry import Box, Point
from app.web.games.murano.layout import LANE_WIDTH, QUAY_HEIGHT, QUAY_WIDTH, Arrangement
from app.web.rendering.caching import cache_per_edition
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/scenery.html"
_HOUSE_WIDTH, _HOUSE_HEIGHT = 26, 46
# How many drawings of each kind `scenery.svg` has.
_HOUSES, _GARDENS, _GROVES = 7, 3, 4


class IslandScenery(NamedTuple):
    island: Island
    spot: Markup
    outline: str
    cells: list[tuple[Site, Point, str]]
    groves: list[tuple[Point, int]]
    boats: list[Point]
    moorings: list[tuple[str, Point]]
    gangway: tuple[Point, Point]


class Town(NamedTuple):
    arrangement: Arrangement
    houses: list[tuple[Point, int]]
    # Halfway between two berths: a mooring post, and the transform of an arrow in the lane.
    marks: list[tuple[Point, str]]


@cache_per_edition
def _spots(edition: Edition) -> dict[str, str]:
    return layout.arrangements(edition)[0].spots()


@cache_per_edition
def spot(edition: Edition, kind: str, index: int) -> Markup:
    """The attributes that put an element on a quay, a berth or an island."""
    name = f"{kind}-{index}"
    return Markup('data-spot="{}" transform="{}"').format(name, _spots(edition)[name])


def view_box(arrangement: Arrangement) -> str:
    board = arrangement.board
    return f"{board.left:g} {board.top:g} {board.width:g} {board.height:g}"


@cache_per_edition
def background(renderer: Renderer, edition: Edition) -> Markup:
    arrangements = layout.arrangements(edition)
    plans = [
        {
            "viewBox": view_box(each),
            "scale": round(each.scale, 3),
            "labelSize": layout.LABEL_SIZE,
            "spots": each.spots(),
        }
        for each in arrangements
    ]
    towns = [Town(each, _houses(each), list(_marks(each))) for each in arrangements]
    islands = [_island(edition, island) for island in edition.islands.values()]
    return renderer.macro(TEMPLATE, "background", plans, towns, islands)


def _island(edition: Edition, island: Island) -> IslandScenery:
    def ground(site: Site) -> str:
        return "track" if site.is_street else f"garden-{(site.column + 2 * site.row + island.index) % _GARDENS}"

    inlets = geometry.inlets(island)
    sheltered = [point for point, neighbours in inlets.items() if neighbours >= 2]
    return IslandScenery(
        island,
        spot(edition, "island", island.index),
        geometry.outline(island),
        [(site, geometry.cell(island, site), ground(site)) for site in island.sites],
        [(point, (island.index + number) % _GROVES) for number, point in enumerate(sheltered)],
        [point for point, neighbours in inlets.items() if neighbours < 2][:1],
        [(colour, geometry.mooring(island, index)) for index, colour in enumerate(SEAT_COLOURS)],
        geometry.gangway(island),
    )


def _centred(start: float, end: float, size: float) -> list[float]:
    """The centres of as many things as fit between two ends."""
    count = int((end - start) // size)
    return [(start + end) / 2 + (index - (count - 1) / 2) * size for index in range(count)]


def _between(start: float, end: float, taken: list[tuple[float, float]], size: float) -> list[float]:
    ends = [start, *(end for span in sorted(taken) for end in span), end]
    return [centre for gap in zip(ends[::2], ends[1::2], strict=True) for centre in _centred(*gap, size)]


def _houses(arrangement: Arrangement) -> list[tuple[Point, int]]:
    """Houses fill the gaps between the quays."""
    board, basin = arrangement.board, arrangement.basin
    quays = [Box.around(berth.quay, QUAY_WIDTH, QUAY_HEIGHT) for berth in arrangement.berths]
    points = []
    for row in (board._replace(bottom=basin.top), board._replace(top=basin.bottom)):
        taken = [(quay.left, quay.right) for quay in quays if quay.overlaps(row)]
        points += [Point(x, row.centre.y) for x in _between(row.left, row.right, taken, _HOUSE_WIDTH)]
    for side in (
        basin._replace(left=board.left, right=basin.left),
        basin._replace(left=basin.right, right=board.right),
    ):
        taken = [(quay.top, quay.bottom) for quay in quays if quay.overlaps(side)]
        for y in _between(side.top, side.bottom, taken, _HOUSE_HEIGHT):
            points += [Point(x, y) for x in _centred(side.left, side.right, _HOUSE_WIDTH)]
    return [(point, (3 * number + number // _HOUSES) % _HOUSES) for number, point in enumerate(points)]


def _marks(arrangement: Arrangement) -> Iterator[tuple[Point, str]]:
    for one, other in pairwise(arrangement.berths):
        if one.heading == other.heading:
            middle = Point((one.ship.x + other.ship.x) / 2, (one.ship.y + other.ship.y) / 2)
            outwards = LANE_WIDTH / 2 - 2
            post = Point(middle.x - one.heading.y * outwards, middle.y + one.heading.x * outwards)
            yield post, one._replace(ship=middle).transform
