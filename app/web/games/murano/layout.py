"""Lays out an edition's ring, islands, names and bridges, once for each shape of screen. The origin is the centre.

Everything that moves with the arrangement stands on a named *spot*. The markup is placed for the first arrangement,
and `arrangement.js` moves the spots to the one that fits the screen best.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from app.domain.murano.edition import Edition, Island
from app.web.games.murano import geometry
from app.web.games.murano.geometry import CELL_SIZE, SHORE_WIDTH, Box, Point
from app.web.rendering.caching import cache_fragment, cache_per_edition

# Labels have one size, so a small board has large ones.
BOARD_SIZES = (
    *((950, 560), (1100, 550), (880, 620), (730, 700)),  # Laptops and tablets
    *((568, 700), (560, 616), (560, 560), (545, 490), (545, 450), (660, 440)),  # Phones
)
LABEL_SIZE = 14.6
QUAY_WIDTH, QUAY_HEIGHT = 86, 50
SHIP_LENGTH, LANE_WIDTH = 58, 23
NAME_HEIGHT = 17
BOAT_WIDTH, BOAT_HEIGHT = 46, 36
BRIDGE_WIDTH = 22
_QUAY_MARGIN = 2
_CANAL_WIDTH = 4
_MIN_SCALE, _MAX_SCALE = 0.3, 1.5
_REORDERED_WEIGHT = 0.88
_MAX_BOATS = 4
_MAX_BRIDGE_LENGTH = 3.6 * CELL_SIZE


class Berth(NamedTuple):
    quay: Point
    ship: Point
    # A unit vector in the way of sailing.
    heading: Point

    @property
    def transform(self) -> str:
        cos, sin = self.heading
        return f"matrix({cos},{sin},{-sin},{cos},{self.ship.x:.0f},{self.ship.y:.0f})"


class IslandPlace(NamedTuple):
    island: Island
    origin: Point
    scale: float
    name: Box

    @property
    def extent(self) -> Box:
        return geometry.extent(self.island).placed(self.origin, self.scale)

    @property
    def land(self) -> Box:
        return geometry.land(self.island).placed(self.origin, self.scale)

    @property
    def pier(self) -> Box:
        return geometry.pier(self.island).placed(self.origin, self.scale)

    @property
    def cells(self) -> list[Box]:
        centres = (geometry.cell(self.island, site) for site in self.island.sites)
        return [Box.around(centre, CELL_SIZE, CELL_SIZE).placed(self.origin, self.scale) for centre in centres]

    @property
    def beaches(self) -> list[Box]:
        size = CELL_SIZE - SHORE_WIDTH
        centres = geometry.beaches(self.island)
        return [Box.around(centre, size, size).placed(self.origin, self.scale) for centre in centres]


class Bridge(NamedTuple):
    box: Box
    east_west: bool


class Arrangement(NamedTuple):
    board: Box
    # The water inside the ring of quays, with the sea lane along its edge.
    basin: Box
    berths: list[Berth]
    islands: list[IslandPlace]
    bridges: list[Bridge]

    @property
    def scale(self) -> float:
        """The scale of the islands."""
        return self.islands[0].scale

    def spots(self) -> dict[str, str]:
        """The transform of each spot."""
        spots = {}
        for quay, berth in enumerate(self.berths):
            spots[f"quay-{quay}"] = f"matrix(1,0,0,1,{berth.quay.x:.0f},{berth.quay.y:.0f})"
            spots[f"berth-{quay}"] = berth.transform
        for island, (x, y), scale, _name in self.islands:
            spots[f"island-{island.index}"] = f"matrix({scale:.3f},0,0,{scale:.3f},{x:.1f},{y:.1f})"
        return spots


@cache_per_edition
def arrangements(edition: Edition) -> list[Arrangement]:
    return [arrange(len(edition.ring), list(edition.islands.values()), *size) for size in BOARD_SIZES]


def arrange(quays: int, islands: Sequence[Island], width: float, height: float) -> Arrangement:
    """The board keeps its proportions, and grows until the ring and the islands fit."""
    while True:
        board = Box.around(Point(0, 0), width, height)
        basin = Box.around(
            board.centre, width - 2 * QUAY_WIDTH - 4 * _QUAY_MARGIN, height - 2 * QUAY_HEIGHT - 4 * _QUAY_MARGIN
        )
        if (berths := _ring(quays, basin)) and (places := _pack(islands, basin.grown(-LANE_WIDTH))):
            return Arrangement(board, basin, berths, *_join(places))
        width, height = round(width * 1.06), round(height * 1.06)


def _ring(quays: int, basin: Box) -> list[Berth] | None:
    """Counter-clockwise from the bottom left, or None if the quays do not fit."""

    def counts(across: int) -> tuple[int, int, int, int]:
        down = quays - 2 * across
        return across, (down + 1) // 2, across, down // 2

    def roominess(across: int) -> float:
        """The least distance between two quays, or 0 if they do not fit."""
        row = across * (QUAY_WIDTH + _QUAY_MARGIN)
        column = counts(across)[1] * SHIP_LENGTH + 2 * LANE_WIDTH
        if row > basin.width or column > basin.height:
            return 0
        return min(basin.width / max(across, 1), basin.height / max(counts(across)[1], 1))

    across = max(range(quays // 2 + 1), key=roominess)
    if not roominess(across):
        return None
    berths = []
    for count, heading in zip(counts(across), (Point(1, 0), Point(0, -1), Point(-1, 0), Point(0, 1)), strict=True):
        length, shore, depth = (
            (basin.width, basin.bottom, QUAY_HEIGHT) if heading.x else (basin.height, basin.right, QUAY_WIDTH)
        )
        pitch = length / max(count, 1)
        if heading.y and count > 1:
            # The ships at the sides stay clear of the lanes at the top and the bottom.
            pitch = min(pitch, (length - 2 * LANE_WIDTH - SHIP_LENGTH) / (count - 1))
        for index in range(count):
            along = pitch * (index - (count - 1) / 2)
            quay, ship = (
                Point(along * heading.x - out * heading.y, along * heading.y + out * heading.x)
                for out in (shore + _QUAY_MARGIN + depth / 2, shore - LANE_WIDTH / 2)
            )
            berths.append(Berth(quay, ship, heading))
    return berths


@cache_fragment()
def text_width(text: str) -> int:
    """An estimate for a label. A label that is fitted to it cannot cause an overlap, even if it is wrong."""

    def ems(letter: str) -> float:
        if letter in "MWmw" or unicodedata.east_asian_width(letter) in "WF":
            return 0.88
        return 0.3 if letter in " .,'’-Iijlft" else 0.66 if letter.isupper() else 0.53

    return round(LABEL_SIZE * sum(map(ems, text)))


def name_width(island: Island) -> float:
    return text_width(island.name) + 10


def _footprint(island: Island, scale: float) -> Point:
    """The room that an island takes, with its name above it and half a canal round it."""
    extent = geometry.extent(island)
    width = max(extent.width * scale, name_width(island))
    return Point(width + _CANAL_WIDTH, extent.height * scale + _headroom(scale) + _CANAL_WIDTH)


def _headroom(scale: float) -> float:
    """The sign stands on the north shore, and rises above it by this much."""
    return NAME_HEIGHT - (SHORE_WIDTH - 1) * scale


class _Shelves(NamedTuple):
    """Islands in rows (axis 0) or in columns (axis 1)."""

    lines: list[Sequence[Island]]
    axis: int

    def fits(self, room: Point, scale: float) -> bool:
        sizes = [[_footprint(island, scale) for island in line] for line in self.lines]
        length = max(sum(size[self.axis] for size in line) for line in sizes)
        depth = sum(max(size[1 - self.axis] for size in line) for line in sizes)
        return length <= room[self.axis] and depth <= room[1 - self.axis]

    def largest_scale(self, room: Point) -> float:
        if not self.fits(room, _MIN_SCALE):
            return 0
        low, high = _MIN_SCALE, _MAX_SCALE
        while high - low > 0.005:
            middle = (low + high) / 2
            low, high = (middle, high) if self.fits(room, middle) else (low, middle)
        return low


def _filled(islands: Sequence[Island], axis: int, room: Point, scale: float) -> _Shelves:
    """Puts each island into the first line that has room for it, the deepest first."""
    sizes = {island: _footprint(island, scale) for island in islands}
    lines: list[list[Island]] = []
    for island in sorted(islands, key=lambda island: -sizes[island][1 - axis]):
        for line in lines:
            if sum(sizes[each][axis] for each in (*line, island)) <= room[axis]:
                line.append(island)
                break
        else:
            lines.append([island])
    return _Shelves(list(lines), axis)


def _candidates(islands: Sequence[Island], room: Point) -> Iterator[tuple[_Shelves, float]]:
    """Each has a weight. Reading order is preferred, so that an island is where the player saw it on another screen."""
    for count in range(1, len(islands) + 1):
        yield _Shelves([islands[start::count] for start in range(count)], 1), 1
        yield _Shelves([islands[start : start + count] for start in range(0, len(islands), count)], 0), 1
    for axis, tenths in product((0, 1), range(round(10 * _MIN_SCALE), round(10 * _MAX_SCALE))):
        if (shelves := _filled(islands, axis, room, tenths / 10)).fits(room, tenths / 10):
            yield shelves, _REORDERED_WEIGHT


def _spread(sizes: list[float], room: float) -> list[float]:
    """The centres of things in a line. The gaps between them are twice those at the ends."""
    gap = (room - sum(sizes)) / len(sizes)
    return [sum(sizes[:index]) + size / 2 + gap * (index + 0.5) - room / 2 for index, size in enumerate(sizes)]


def _pack(islands: Sequence[Island], water: Box) -> list[IslandPlace] | None:
    room = Point(water.width, water.height)
    scaled = [(shelves.largest_scale(room), weight, shelves) for shelves, weight in _candidates(islands, room)]
    scale, _weight, (lines, axis) = max(scaled, key=lambda each: each[0] * each[1])
    if not scale:
        return None
    sizes = [[_footprint(island, scale) for island in line] for line in lines]
    depths = _spread([max(size[1 - axis] for size in line) for line in sizes], room[1 - axis])
    places = []
    for line, line_sizes, depth in zip(lines, sizes, depths, strict=True):
        for island, along in zip(line, _spread([size[axis] for size in line_sizes], room[axis]), strict=True):
            places.append(_place(island, Point(depth, along) if axis else Point(along, depth), scale))
    return sorted(places, key=lambda place: place.island.index)


def _place(island: Island, centre: Point, scale: float) -> IslandPlace:
    extent, width = geometry.extent(island), name_width(island)
    origin = Point(centre.x - extent.centre.x * scale, centre.y + _headroom(scale) / 2 - extent.centre.y * scale)
    top = origin.y + extent.top * scale - _headroom(scale)
    # The name is centred on the land, as far as the footprint allows.
    x = max(origin.x, centre.x - max(extent.width * scale - width, 0) / 2)
    return IslandPlace(island, origin, scale, Box(x - width / 2, top, x + width / 2, top + NAME_HEIGHT))


def _join(places: list[IslandPlace]) -> tuple[list[IslandPlace], list[Bridge]]:
    """Builds the shortest free bridge between each pair of neighbours. A name may step aside for one."""
    places, cells = list(places), [place.cells + place.beaches for place in places]
    bridges: list[Bridge] = []
    for pair in combinations(range(len(places)), 2):
        if not places[pair[0]].extent.grown(_MAX_BRIDGE_LENGTH * places[0].scale).overlaps(places[pair[1]].extent):
            continue
        obstacles = [place.pier for place in places] + [bridge.box for bridge in bridges]
        obstacles += [place.extent for index, place in enumerate(places) if index not in pair]
        for bridge in _crossings(cells[pair[0]], cells[pair[1]], places[0].scale):
            if any(bridge.box.overlaps(box) for box in obstacles):
                continue
            spans = [each.box for each in (*bridges, bridge)]
            if all(names := [_name_clear_of(place, spans) for place in places]):
                places = [place._replace(name=name) for place, name in zip(places, names, strict=True) if name]
                bridges.append(bridge)
                break
    return places, bridges


def _crossings(one: list[Box], other: list[Box], scale: float) -> list[Bridge]:
    """The straight bridges from shore to shore, shortest first."""
    width, found = BRIDGE_WIDTH * scale, []
    for east_west in (True, False):
        shores = [[box if east_west else box.transposed() for box in cells] for cells in (one, other)]
        for top in sorted({y for cells in shores for box in cells for y in (box.top + 1, box.bottom - width - 1)}):
            rows = [[box for box in cells if box.top < top + width and top < box.bottom] for cells in shores]
            if not all(rows):
                continue
            west, east = sorted(rows)
            left, right = max(box.right for box in west), min(box.left for box in east)
            ends = [box for box in west if box.right == left], [box for box in east if box.left == right]
            landed = all(min(box.top for box in end) <= top <= max(box.bottom for box in end) - width for end in ends)
            if landed and 0 < right - left <= _MAX_BRIDGE_LENGTH * scale:
                span = Box(left + 1, top, right - 1, top + width)
                found.append((round(right - left), Bridge(span if east_west else span.transposed(), east_west)))
    return [bridge for _length, bridge in sorted(found)]


def _name_clear_of(place: IslandPlace, bridges: list[Box]) -> Box | None:
    name, spans = place.name, [box.grown(2) for box in bridges]
    crossing = [span for span in spans if span.overlaps(name)]
    if not crossing:
        return name
    for left in (crossing[0].right + 1, crossing[0].left - 1 - name.width):
        moved = name._replace(left=left, right=left + name.width)
        within = place.extent.left <= moved.left and moved.right <= place.extent.right
        if within and not any(span.overlaps(moved) for span in spans):
            return moved
    return None


def open_water(arrangement: Arrangement) -> list[Point]:
    """A few places, far apart, where a passing boat is clear of everything else."""
    water, scale = arrangement.basin.grown(-LANE_WIDTH), arrangement.scale
    taken = [bridge.box for bridge in arrangement.bridges]
    for place in arrangement.islands:
        taken += [place.name, place.pier, place.land]
    found: list[Point] = []
    step = max(water.width, water.height) / 32
    for row in range(round(water.height / step)):
        for column in range(round(water.width / step)):
            point = Point(water.left + column * step, water.bottom - row * step)
            boat = Box.around(point, BOAT_WIDTH * scale, BOAT_HEIGHT * scale)
            if water.holds(boat) and not any(boat.overlaps(box) for box in taken):
                found.append(point)
                taken.append(boat.grown(water.height / 3))
    return found[:_MAX_BOATS]
