"""SVG coordinates on the map, read from map.toml."""

import tomllib
from pathlib import Path
from typing import NamedTuple

_MAP = tomllib.loads(Path(__file__).with_name("map.toml").read_text(encoding="utf-8"))
WIDTH, HEIGHT = _MAP["frame"]["size"]
_GALLEY_LENGTH, _GALLEY_HEIGHT = 70, 23


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{round(self.x)} {round(self.y)}"


class Area(NamedTuple):
    # Updates list many zones, and name them by this.
    number: int
    outline: tuple[Point, ...]
    # The centre of the zone's galleys.
    fleet: Point
    label: Point

    @property
    def path(self) -> str:
        return "M" + " ".join(map(str, self.outline)) + "z"


def project(longitude: float, latitude: float) -> Point:
    (west, north), (across, down) = _MAP["frame"]["corner"], _MAP["frame"]["degree"]
    return Point((longitude - west) * across, (north - latitude) * down)


AREAS = {
    zone: Area(
        number,
        tuple(project(*_MAP["corners"][corner]) for corner in data["outline"]),
        project(*data["fleet"]),
        project(*data["label"]),
    )
    for number, (zone, data) in enumerate(_MAP["zones"].items())
}


def _grid(galleys: int) -> tuple[int, int]:
    """The columns and rows in which a zone's galleys lie."""
    columns = 1 if galleys <= 4 else 2 if galleys <= 12 else 3
    return columns, -(-galleys // columns)


def galley_scale(galleys: int) -> float:
    """Many galleys in one zone are made smaller."""
    columns, rows = _grid(galleys)
    return round(min(1, 3.3 / rows, 1.4 / columns), 2)


def galley_transform(zone: str, index: int, galleys: int) -> str:
    """The SVG transform of one of the galleys in a zone."""
    (columns, rows), scale = _grid(galleys), galley_scale(galleys)
    row, column = divmod(index, columns)
    x, y = AREAS[zone].fleet
    across, down = (column - (columns - 1) / 2) * _GALLEY_LENGTH, (row - (rows - 1) / 2) * _GALLEY_HEIGHT
    return f"translate({Point(x + across * scale, y + down * scale)}) scale({scale:.2g})"
