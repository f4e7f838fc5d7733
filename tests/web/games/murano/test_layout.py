"""Whatever the edition, nothing on the board overlaps or leaves its place."""

import random
from itertools import combinations, product

import pytest

from app.domain.murano.edition import Island, Site
from app.domain.murano.editions import edition_for, edition_of
from app.web.games.murano import geometry, layout
from app.web.games.murano.geometry import Box, Point
from tests.support.random_editions import random_setup

NAMES = ("Z", "Le Vignole", "San Francesco del Deserto", "W" * 40, "穆拉诺岛")
# Neighbours may touch, and rounding may push them this far into each other.
SLACK = 0.01


def island_of(index, rows, name="Island"):
    cells = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."]
    sites = [Site(f"i{index}-{x}{y}", index, n, x, y, mark == "=", ()) for n, (x, y, mark) in enumerate(cells)]
    return Island(f"i{index}", name, index, tuple(sites))


def random_island(index, chance):
    """It may have lakes, separate parts, and parts that touch only by a corner."""
    width, height = chance.randint(1, 8), chance.randint(1, 8)
    rows = ["".join(chance.choices("#=.", k=width)) for _ in range(height - 1)] + ["#"]
    return island_of(index, rows, chance.choice(NAMES))


def ship_box(berth):
    size = (layout.SHIP_LENGTH, layout.LANE_WIDTH)
    return Box.around(berth.ship, *(size if berth.heading.x else size[::-1]))


def faults(arrangement):
    quays = {
        f"quay {quay}": Box.around(berth.quay, layout.QUAY_WIDTH, layout.QUAY_HEIGHT)
        for quay, berth in enumerate(arrangement.berths)
    }
    afloat = {f"ship {quay}": ship_box(berth) for quay, berth in enumerate(arrangement.berths)}
    afloat |= {f"bridge {number}": bridge.box for number, bridge in enumerate(arrangement.bridges)}
    boat = (layout.BOAT_WIDTH * arrangement.scale, layout.BOAT_HEIGHT * arrangement.scale)
    afloat |= {f"boat at {point}": Box.around(point, *boat) for point in layout.open_water(arrangement)}
    for place in arrangement.islands:
        afloat |= {f"name of {place.island.id}": place.name, f"pier of {place.island.id}": place.pier}
        afloat |= {site.id: box for site, box in zip(place.island.sites, place.cells, strict=True)}
    shores = {f"shore of {place.island.id}": place.extent for place in arrangement.islands}
    pairs = [*combinations((quays | afloat).items(), 2), *combinations(shores.items(), 2)]
    return [
        *(f"{one} overlaps {other}" for (one, box), (other, by) in pairs if box.grown(-SLACK).overlaps(by)),
        *(f"{name} leaves the board" for name, box in quays.items() if not arrangement.board.holds(box)),
        *(f"{name} leaves the water" for name, box in afloat.items() if not arrangement.basin.grown(SLACK).holds(box)),
    ]


def test_an_overlap_is_found():
    arrangement = layout.arrangements(edition_for("lagoon", "standard", 4))[0]
    first, second, *rest = arrangement.islands

    found = faults(arrangement._replace(islands=[first, second._replace(origin=first.origin), *rest]))

    assert "shore of donato overlaps shore of pietro" in found


@pytest.mark.parametrize("seats", [2, 4])
def test_the_lagoon_fits_every_board_without_growing_it(seats):
    arrangements = layout.arrangements(edition_for("lagoon", "standard", seats))

    assert [fault for each in arrangements for fault in faults(each)] == []
    assert tuple((each.board.width, each.board.height) for each in arrangements) == layout.BOARD_SIZES


def test_a_random_edition_fits_every_board(slow):
    for seed in range(6 if slow else 2):
        arrangements = layout.arrangements(edition_of(random_setup(seed)))

        assert [fault for each in arrangements for fault in faults(each)] == [], seed


def test_any_ring_and_any_islands_are_laid_out_without_overlap(slow):
    for seed in range(66 if slow else 11):
        chance = random.Random(seed)
        quays = 4 + seed * 16 % 33
        islands = [random_island(index, chance) for index in range(chance.randint(2, 9))]

        arrangement = layout.arrange(quays, islands, *layout.BOARD_SIZES[seed % len(layout.BOARD_SIZES)])

        assert (len(arrangement.berths), faults(arrangement)) == (quays, []), seed


def test_the_ring_runs_counter_clockwise_and_each_ship_heads_for_the_next_quay():
    for quays, size in product((4, 7, 18, 35), layout.BOARD_SIZES):
        berths = layout.arrange(quays, [island_of(0, ["#="])], *size).berths
        for (_, ship, heading), (_, ahead, _) in zip(berths, berths[1:] + berths[:1], strict=True):
            assert ship.x * heading.y - ship.y * heading.x < 0
            assert ship.x * ahead.y - ship.y * ahead.x <= 0


@pytest.mark.parametrize(("rows", "shores"), [(["#=", "##"], 1), (["###", "#.#", "###"], 2), (["#.", ".="], 2)])
def test_a_lake_and_a_separate_part_each_have_a_quayside(rows, shores):
    assert geometry.quayside(island_of(0, rows)).count("z") == shores


def test_a_figure_about_an_island_stands_on_its_beach_if_it_has_one():
    assert geometry.badge(island_of(0, ["#=", "#."])) == Point(geometry.CELL_SIZE / 2, geometry.CELL_SIZE / 2)
    assert geometry.badge(island_of(0, ["#="])) == Point(0, 0)
