"""The board's markup is complete for any edition."""

import random
import re
from html import unescape

from app.domain.murano.edition import Kind
from app.domain.murano.editions import edition_of
from app.domain.murano.state import Placed
from app.web.games.murano import board, scenery
from app.web.rendering.templates import renderer_for
from tests.support.murano import GAME
from tests.support.random_editions import random_setup


def crowded_board(setup):
    """The sprites, the scenery, and pieces on every site and mooring."""
    renderer, edition = renderer_for("en"), edition_of(setup)
    tiles = list(edition.tiles.values())

    def placed(site):
        tile = tiles[(site.index + 7 * site.island) % len(tiles)]
        return Placed(tile, site.index % setup.seats if tile.kind in (Kind.SHOP, Kind.FACTORY) else None)

    view = GAME.view(GAME.start(setup, random.Random(0)), 0)
    table = view.table._replace(
        lands=tuple(tuple(map(placed, island.sites)) for island in edition.islands.values()),
        moorings=((0, 1, None, setup.seats - 1),) * len(edition.islands),
    )
    context = scenery.page_context(renderer, edition)
    regions = [board.quays_region(view), board.ships_region(table), *board.island_regions(table, tuple("ABCD"))]
    sprites = [renderer.page(name, **context) for name in ("icons.svg", "games/murano/art.svg")]
    pieces = [region.render(renderer, *region.args) for region in regions]
    return "".join([*sprites, context["background"], *pieces, context["signs"]])


def test_every_piece_of_a_random_edition_has_a_drawing_and_every_island_its_name(slow):
    for seed in range(12 if slow else 2):
        setup = random_setup(seed)

        markup = crowded_board(setup)

        ids = re.findall(r' id="([^"]+)"', markup)
        assert len(ids) == len(set(ids)), seed
        assert set(re.findall(r'href="#([^"]+)"', markup)) <= set(ids), seed
        names = re.findall(r'<text class="island-name"[^>]*>([^<]*)</text>', markup)
        assert set(map(unescape, names)) == {island.name for island in edition_of(setup).islands.values()}, seed
