"""The drawing agrees with the edition: as it is seen, with the land lying over the zones."""

import re
from collections import Counter
from itertools import accumulate, combinations, pairwise, product

import pytest

from app.domain.serenissima.editions import EDITIONS, VARIANTS, edition_for
from app.domain.serenissima.state import Port
from app.paths import TEMPLATES
from app.web.games.serenissima.geometry import AREAS, HEIGHT, WIDTH, Point, galley_transform, project
from app.web.games.serenissima.sea_map import plaque
from app.web.rendering.templates import renderer_for

EDITION = edition_for(EDITIONS[0], VARIANTS[0], 4)
ZONES = EDITION.zones
CELL = 2
LAND = "land"
# In cells. A shorter border would be hard to make out.
SHORTEST_BORDER = 10


def coast():
    (path,) = re.findall(r' d="(.*?)"', (TEMPLATES / "games" / "serenissima" / "coast.svg").read_text())
    for ring in path.split("z")[:-1]:
        numbers = [int(number) / 2 for number in re.findall(r"-?\d+", ring)]
        yield list(map(Point, accumulate(numbers[::2]), accumulate(numbers[1::2])))


def cells_within(rings):
    crossings = {}
    for ring in rings:
        for a, b in pairwise([*ring, ring[0]]):
            top, bottom = sorted((a.y, b.y))
            for row in range(max(0, int(top // CELL)), min(HEIGHT // CELL, int(bottom // CELL) + 1)):
                if top <= (y := (row + 0.37) * CELL) < bottom:
                    crossings.setdefault(row, []).append(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
    for row, found in crossings.items():
        found.sort()
        for left, right in zip(found[::2], found[1::2], strict=True):
            yield from product(range(max(0, round(left / CELL)), min(WIDTH // CELL, round(right / CELL))), [row])


def cell_of(point):
    return int(point.x // CELL), int(point.y // CELL)


@pytest.fixture(scope="module")
def seen():
    """What shows in each cell of a grid."""
    found = {}
    for zone, area in AREAS.items():
        cells = dict.fromkeys(cells_within([area.outline]), zone)
        assert not cells.keys() & found.keys(), f"{zone} overlaps another zone"
        found |= cells
    return found | dict.fromkeys(cells_within(coast()), LAND)


def test_zones_touch_exactly_as_their_borders_say(seen):
    touching = Counter(
        frozenset((zone, other))
        for (x, y), zone in seen.items()
        if zone != LAND
        for step in ((x + 1, y), (x, y + 1))
        if (other := seen.get(step, LAND)) not in (zone, LAND)
    )
    assert set(touching) == {frozenset((zone.id, other)) for zone in ZONES.values() for other in zone.borders}
    assert [set(pair) for pair, length in touching.items() if length < SHORTEST_BORDER] == []


def test_no_water_beside_a_zone_belongs_to_none(seen):
    steps = ((1, 0), (0, 1), (-1, 0), (0, -1))
    beside = {(x + dx, y + dy) for (x, y), zone in seen.items() if zone != LAND for dx, dy in steps}
    assert [(x, y) for x, y in beside - seen.keys() if 0 <= x < WIDTH // CELL and 0 <= y < HEIGHT // CELL] == []


@pytest.mark.parametrize("port", [zone for zone in ZONES.values() if zone.good], ids=lambda zone: zone.id)
def test_a_port_lies_on_the_coast_of_its_own_zone(seen, port):
    x, y = cell_of(project(*port.at))
    around = {seen.get((x + dx, y + dy)) for dx, dy in product(range(-3, 4), repeat=2)}
    assert around == {LAND, port.id}


def test_galleys_lie_on_the_water_of_their_zone(seen):
    assert {zone: seen[cell_of(area.fleet)] for zone, area in AREAS.items()} == {zone: zone for zone in ZONES}


@pytest.mark.parametrize("language", ["en", "de"])
def test_ports_and_pairs_of_galleys_do_not_cover_each_other(language):
    boxes = {}
    for zone in ZONES.values():
        for place in (0, 1):
            x, y = map(int, re.findall(r"\d+", galley_transform(zone.id, place, 2))[:2])
            boxes[zone.id, place] = (x - 37, y - 10, x + 35, y + 10)
        if zone.good:
            drawn = plaque(renderer_for(language), EDITION, Port(zone.id, zone.good, zone.size))
            half, (x, y) = int(re.search(r'"plate".*? width="(\d+)"', drawn)[1]) / 2, AREAS[zone.id].label
            boxes[zone.id, "plate"] = (x - half, y - 16, x + half, y + 17)
            boxes[zone.id, "garrison"] = (x + half - 37, y - 31, x + half + 3, y - 17)

    def overlap(a, b):
        return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]

    assert [pair for pair in combinations(boxes, 2) if overlap(*map(boxes.get, pair))] == []
