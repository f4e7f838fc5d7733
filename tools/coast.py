"""Draws the coast of Serenissima's map: `python -m tools.coast land-50m.json`.

The file is Natural Earth's land at 1:50m (public domain), as TopoJSON, from the npm package world-atlas 2.0.2.
"""

import json
import sys
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import dist
from pathlib import Path
from typing import Any

from app.paths import TEMPLATES
from app.web.games.serenissima.geometry import HEIGHT, WIDTH, Point, project

# Land is kept this far beyond the frame, so that it fills browser windows of any shape.
MARGIN = 260
TOLERANCE = 0.55
SMALLEST_ISLAND = 5

Ring = list[Point]


def rings_of(topology: dict[str, Any]) -> Iterator[Ring]:
    (across, down), (west, south) = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [
        [
            project(west + x * across, south + y * down)
            for x, y in accumulate(arc, lambda a, b: (a[0] + b[0], a[1] + b[1]))
        ]
        for arc in topology["arcs"]
    ]
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for ring in polygon:
            yield [point for index in ring for point in (arcs[index] if index >= 0 else arcs[~index][::-1])[1:]]


def clipped(ring: Ring) -> Ring:
    """Clips the ring to the frame and its margin, by the Sutherland-Hodgman algorithm."""
    for axis, sign, limit in ((1, 1, -MARGIN), (1, -1, HEIGHT + MARGIN), (0, 1, -MARGIN), (0, -1, WIDTH + MARGIN)):
        kept = []
        for a, b in pairwise(ring + ring[:1]):
            inside = sign * (b[axis] - limit) >= 0
            if inside != (sign * (a[axis] - limit) >= 0):
                share = (limit - a[axis]) / (b[axis] - a[axis])
                kept.append(Point(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)))
            if inside:
                kept.append(b)
        ring = kept
    return ring


def simplified(line: Ring) -> Ring:
    """Simplifies the line by the Douglas-Peucker algorithm."""
    first, last = line[0], line[-1]

    def offset(point: Point) -> float:
        return 2 * area([first, last, point]) / dist(first, last) if first != last else dist(first, point)

    farthest = max(range(len(line)), key=lambda index: offset(line[index]))
    if offset(line[farthest]) <= TOLERANCE:
        return [first, last]
    return simplified(line[: farthest + 1])[:-1] + simplified(line[farthest:])


def area(ring: Ring) -> float:
    return abs(sum(a.x * b.y - b.x * a.y for a, b in pairwise(ring + ring[:1]))) / 2


def path_of(ring: Ring) -> str:
    """Returns the ring as an SVG path. Relative points in half units keep the text short."""
    points = [(round(2 * x), round(2 * y)) for x, y in simplified(ring + ring[:1])[:-1]]
    steps = " ".join(f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}z".replace(" -", "-")


def main() -> None:
    rings = map(clipped, rings_of(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))))
    path = "".join(path_of(ring) for ring in rings if area(ring) >= SMALLEST_ISLAND)
    (TEMPLATES / "games" / "serenissima" / "coast.svg").write_text(
        "{# Made with Natural Earth (public domain) by tools/coast.py. #}\n"
        f'<path id="coast" transform="scale(.5)" fill-rule="evenodd" d="{path}"/>\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
