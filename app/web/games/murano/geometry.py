"""The shape of one island, in SVG units. The origin is the centre of its map; `layout.py` places and scales it."""

from collections.abc import Iterator
from typing import NamedTuple

from app.domain.murano.edition import SEAT_COLOURS, Island, Site
from app.web.rendering.caching import cache_per_edition

CELL_SIZE = 38
SHORE_WIDTH = 8
MOORING_SIZE = 31

Cell = tuple[int, int]


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{round(self.x, 1):g} {round(self.y, 1):g}"

    def moved(self, direction: "Point", distance: float) -> "Point":
        return Point(self.x + direction.x * distance, self.y + direction.y * distance)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre.x - width / 2, centre.y - height / 2, centre.x + width / 2, centre.y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def placed(self, origin: Point, scale: float) -> "Box":
        x, y = origin
        return Box(x + self.left * scale, y + self.top * scale, x + self.right * scale, y + self.bottom * scale)

    def transposed(self) -> "Box":
        return Box(self.top, self.left, self.bottom, self.right)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


@cache_per_edition
def _grid(island: Island) -> Box:
    """The first and last columns and rows that have a site."""
    columns, rows = [site.column for site in island.sites], [site.row for site in island.sites]
    return Box(min(columns), min(rows), max(columns), max(rows))


def _centre(island: Island, column: float, row: float) -> Point:
    middle = _grid(island).centre
    return Point((column - middle.x) * CELL_SIZE, (row - middle.y) * CELL_SIZE)


def cell(island: Island, site: Site) -> Point:
    return _centre(island, site.column, site.row)


def land(island: Island) -> Box:
    """The map with its shore."""
    grid = _grid(island)
    return Box.around(Point(0, 0), (grid.width + 1) * CELL_SIZE, (grid.height + 1) * CELL_SIZE).grown(SHORE_WIDTH)


@cache_per_edition
def pier(island: Island) -> Box:
    """The moorings stand in a column off the east shore. They start from the south, to leave room for a bridge."""
    shore, length = land(island), len(SEAT_COLOURS) * MOORING_SIZE
    # The north shore is kept free for the name.
    top = max(shore.bottom - length, shore.top + SHORE_WIDTH)
    return Box(shore.right + 1, top, shore.right + 4 + MOORING_SIZE, top + length)


def mooring(island: Island, index: int) -> Point:
    box = pier(island)
    return Point(box.centre.x, box.top + (index + 0.5) * MOORING_SIZE)


def jetty(island: Island) -> str:
    """A path from the nearest site to the pier, and along the pier's landward side."""
    box = pier(island)
    cells = (cell(island, site) for site in island.sites)
    start = max(cells, key=lambda point: (point.y > box.top, point.x, -abs(point.y - box.centre.y)))
    x = box.left + 2
    return f"M{start}H{x:g}M{Point(x, min(box.top + 2, start.y))}V{box.bottom - 2:g}"


@cache_per_edition
def extent(island: Island) -> Box:
    """The island with its shore and its pier."""
    shore, moorings = land(island), pier(island)
    return Box(shore.left, shore.top, moorings.right, moorings.bottom)


def _cells(island: Island) -> set[Cell]:
    return {(site.column, site.row) for site in island.sites}


def _beside(x: int, y: int) -> list[Cell]:
    """Clockwise from the north."""
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def _sheltered(island: Island) -> list[Cell]:
    """The water cells that lie in a bend of the shore. They are drawn as beaches."""
    sites, grid = _cells(island), _grid(island)
    return [
        (x, y)
        for y in range(int(grid.top), int(grid.bottom) + 1)
        for x in range(int(grid.left), int(grid.right) + 1)
        if (x, y) not in sites and len(sites.intersection(_beside(x, y))) >= 2
    ]


@cache_per_edition
def beaches(island: Island) -> list[Point]:
    return [_centre(island, x, y) for x, y in _sheltered(island)]


def badge(island: Island) -> Point:
    """Where a figure about the island stands. On a beach it hides no site."""
    return max(beaches(island), key=lambda point: point.x + point.y, default=Point(0, 0))


def quayside(island: Island) -> str:
    """A path along the middle of the quayside, which runs round the sites."""
    return _outline(island, _cells(island), margin=3, radius=9)


def coast(island: Island) -> str:
    """A path round the sites and the beaches."""
    return _outline(island, _cells(island).union(_sheltered(island)), margin=3, radius=22)


def lawns(island: Island) -> str:
    """A path round each group of plots."""
    plots = {(site.column, site.row) for site in island.sites if not site.is_street}
    return _outline(island, plots, margin=-2, radius=9)


def _loops(cells: set[Cell]) -> Iterator[list[Cell]]:
    """The corners of the grid along each edge of the cells, which lie to the right of the way."""
    edges: dict[Cell, list[Cell]] = {}
    for x, y in sorted(cells):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for side, neighbour in enumerate(_beside(x, y)):
            if neighbour not in cells:
                edges.setdefault(corners[side], []).append(corners[side + 1])
    for start, ways_out in edges.items():
        while ways_out:
            loop, corner = [start], ways_out.pop()
            while corner != start:
                (x, y), (from_x, from_y), ways = corner, loop[-1], edges[corner]
                # Where two cells touch only by a corner, the right turn keeps them apart.
                right = (x - (y - from_y), y + (x - from_x))
                loop.append(corner)
                corner = ways.pop(ways.index(right) if right in ways else 0)
            yield loop


def _outline(island: Island, cells: set[Cell], margin: int, radius: int) -> str:
    """A path that keeps `margin` outside the cells, with rounded corners. Its relative steps compress well."""
    path = []
    for loop in _loops(cells):
        bends = []
        for before, (x, y), after in zip(loop[-1:] + loop, loop, loop[1:] + loop[:1], strict=False):
            into, out = Point(x - before[0], y - before[1]), Point(after[0] - x, after[1] - y)
            if into != out:
                left = Point(into.y + out.y, -into.x - out.x)
                bends.append((_centre(island, x - 0.5, y - 0.5).moved(left, margin), into, out))
        last, _, out = bends[-1]
        path.append(f"M{last.moved(out, radius)}")
        for corner, into, out in bends:
            straight = Point(corner.x - last.x, corner.y - last.y).moved(into, -2 * radius)
            control = Point(0, 0).moved(into, radius)
            path.append(f"l{straight}q{control} {control.moved(out, radius)}")
            last = corner
        path.append("z")
    return "".join(path)
