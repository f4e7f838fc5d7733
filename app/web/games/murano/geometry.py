"""The shape of one island, in SVG units. The origin is the centre of its map; `layout.py` places and scales it."""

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


def _map_box(island: Island) -> Box:
    grid = _grid(island)
    return Box.around(Point(0, 0), (grid.width + 1) * CELL_SIZE, (grid.height + 1) * CELL_SIZE)


@cache_per_edition
def pier(island: Island) -> Box:
    """The moorings stand in a column off the east shore. They start from the south, to leave room for a bridge."""
    land, length = _map_box(island).grown(SHORE_WIDTH), len(SEAT_COLOURS) * MOORING_SIZE
    bottom = max(land.bottom, length / 2)
    return Box(land.right + 1, bottom - length, land.right + 4 + MOORING_SIZE, bottom)


def mooring(island: Island, index: int) -> Point:
    box = pier(island)
    return Point(box.centre.x, box.top + (index + 0.5) * MOORING_SIZE)


def gangway(island: Island) -> tuple[Point, Point]:
    """From the site that is nearest to the pier, to the pier."""
    box = pier(island)
    cells = (cell(island, site) for site in island.sites)
    start = max(cells, key=lambda point: (point.y > box.top, point.x, -abs(point.y - box.centre.y)))
    return start, Point(box.centre.x, start.y)


@cache_per_edition
def extent(island: Island) -> Box:
    """The island with its shore and its pier."""
    land, moorings = _map_box(island).grown(SHORE_WIDTH), pier(island)
    return Box(land.left, min(land.top, moorings.top), moorings.right, moorings.bottom)


def _cells(island: Island) -> set[Cell]:
    return {(site.column, site.row) for site in island.sites}


@cache_per_edition
def inlets(island: Island) -> dict[Point, int]:
    """The water cells of the map, each with the number of sites beside it."""
    land, grid = _cells(island), _grid(island)
    return {
        _centre(island, x, y): len(land & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
        for y in range(int(grid.top), int(grid.bottom) + 1)
        for x in range(int(grid.left), int(grid.right) + 1)
        if (x, y) not in land
    }


@cache_per_edition
def outline(island: Island) -> str:
    """A path round the island's sites. A thick round stroke turns it into the quayside."""
    land = _cells(island)
    edges: dict[Cell, list[Cell]] = {}
    for x, y in sorted(land):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for side, neighbour in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
            if neighbour not in land:
                edges.setdefault(corners[side], []).append(corners[side + 1])
    path = []
    for start in list(edges):
        loop, corner = [], start
        while edges[corner]:
            loop.append(corner)
            corner = edges[corner].pop()
        turns = [
            str(_centre(island, x - 0.5, y - 0.5))
            for before, (x, y), after in zip(loop[-1:] + loop, loop, loop[1:] + loop[:1], strict=False)
            if (x - before[0], y - before[1]) != (after[0] - x, after[1] - y)
        ]
        if turns:
            path.append(f"M{'L'.join(turns)}z")
    return "".join(path)
