"""SVG coordinates on the board. The origin is its centre.

This is the wide layout. On a tall screen, CSS turns the whole board by a quarter and turns
whatever has the class `upright` back, so one SVG serves both.
"""

from typing import NamedTuple

from app.domain.murano.edition import Island, Site
from app.web.rendering.caching import cache_per_edition

CELL_SIZE = 38


class Point(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x} {self.y}"


def _ring_points(along_x: tuple[int, ...], along_y: tuple[int, ...], x: int, y: int) -> tuple[Point, ...]:
    """Points on a rectangle, counter-clockwise from the bottom left."""
    half = [Point(each, y) for each in along_x] + [Point(x, -each) for each in along_y]
    return (*half, *(Point(-point.x, -point.y) for point in half))


_QUAY_COLUMNS, _QUAY_ROWS = (-375, -225, -75, 75, 225, 375), (-150, 0, 150)
QUAYS = _ring_points(_QUAY_COLUMNS, _QUAY_ROWS, 503, 314)
BERTHS = _ring_points(_QUAY_COLUMNS, _QUAY_ROWS, 428, 242)
POSTS = _ring_points((-450, -300, -150, 0, 150, 300, 450), (-225, -75, 75, 225), 503, 314)
CURRENTS = _ring_points((-300, -150, 0, 150, 300), (-75, 75), 428, 242)

# Neighbours in a column are 4 and 5 cells deep, whichever way the board is turned.
ISLANDS = (
    Point(-289, -110),
    Point(-289, 116),
    Point(-11, -103),
    Point(-11, 119),
    Point(258, -110),
    Point(258, 116),
)
# The indexes of two islands, and the bridge's x offset from their centres.
_BRIDGES = ((0, 1, 19), (2, 3, -19), (4, 5, 32))


def heading(point: Point) -> str:
    """A transform to a point of the sea lane, facing the way of sailing.

    It is a matrix because a CSS transition between two matrices rotates the short way round.
    """
    along_bottom_or_top = abs(point.y) == abs(BERTHS[0].y)
    cos, sin = (_sign(point.y), 0) if along_bottom_or_top else (0, -_sign(point.x))
    return f"matrix({cos} {sin} {-sin} {cos} {point})"


def _sign(number: int) -> int:
    return 1 if number > 0 else -1


@cache_per_edition
def size(island: Island) -> Point:
    """The island's columns and rows."""
    return Point(max(site.column for site in island.sites) + 1, max(site.row for site in island.sites) + 1)


@cache_per_edition
def cell(island: Island, site: Site) -> Point:
    """The cell's centre, relative to the island's centre."""
    columns, rows = size(island)
    return Point((2 * site.column + 1 - columns) * CELL_SIZE // 2, (2 * site.row + 1 - rows) * CELL_SIZE // 2)


def mooring(island: Island, index: int) -> Point:
    centre = ISLANDS[island.index]
    return Point(centre.x + 127, centre.y - 51 + 34 * index)


def jetty_end(island: Island) -> Point:
    last = mooring(island, 3)
    return Point(last.x, last.y + 40)


def outline(island: Island) -> str:
    """A path of the island's cells; a thick round stroke turns it into the shore."""
    half = CELL_SIZE // 2
    corners = (cell(island, site) for site in island.sites)
    return "".join(f"M{x - half} {y - half}h{CELL_SIZE}v{CELL_SIZE}h-{CELL_SIZE}z" for x, y in corners)


def bridges(island_count: int) -> list[tuple[Point, Point]]:
    def end(island: int, offset: int) -> Point:
        return Point(ISLANDS[island].x + offset, ISLANDS[island].y)

    return [(end(one, offset), end(other, offset)) for one, other, offset in _BRIDGES if other < island_count]
