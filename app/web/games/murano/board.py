"""The board as everyone sees it: quays, ships, tiles and gondoliers."""

from typing import NamedTuple

from markupsafe import Markup

from app.domain.murano.cards import character_price
from app.domain.murano.edition import SEAT_COLOURS, Action, Edition, Island, Numbers, Site
from app.domain.murano.market import MARKETS, tile_price
from app.domain.murano.setup import new_player
from app.domain.murano.state import Land, Moorings, Placed, Table
from app.domain.murano.view import View
from app.web.games.murano import geometry, names
from app.web.games.murano.layout import QUAY_WIDTH, text_width
from app.web.games.murano.scenery import spot
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_fragment, cache_per_edition
from app.web.rendering.markup import join_markup
from app.web.rendering.regions import Region
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/board.html"
_MAX_QUAY_NAME_WIDTH = QUAY_WIDTH - 10


class QuayLayout(NamedTuple):
    action: Action
    name: str
    # The width that the name is narrowed to, if it would be too long for the sign.
    name_width: int | None
    spot: Markup
    price: str | None
    currency: str


def ships_region(table: Table) -> Region:
    return Region("ships", _ships, (table.edition, table.ships, table.turn.sailed))


def island_regions(table: Table, players: tuple[str, ...]) -> list[Region]:
    edition = table.edition
    lands = zip(edition.islands.values(), table.lands, strict=True)
    return [
        *(Region(f"land-{island.id}", _land, (edition, island, land, players)) for island, land in lands),
        Region("gondoliers", _gondoliers, (edition, table.moorings, players)),
    ]


def quays_region(view: View) -> Region:
    """The quays show the viewer's own prices. A spectator sees the starting prices."""
    table = view.table
    player = new_player(table.edition) if view.seat is None else table.players[view.seat]
    return Region("quays", _quays, (table.edition, player.numbers, character_price(player)))


@cache_fragment(max_entries=512)
def _quays(renderer: Renderer, edition: Edition, numbers: Numbers, next_character: int) -> Markup:
    prices = {
        **{action: _price_label(tile_price(numbers, kind, chosen=False)) for action, kind in MARKETS.items()},
        Action.GOLD: f"+{numbers.take_gold}",
        Action.RECRUIT: _price_label(next_character),
        Action.GONDOLIER: _price_label(numbers.own_mooring_price),
        Action.CREW: f"±{numbers.hire_price}"
        if numbers.hire_price == numbers.dismiss_gold
        else _price_label(numbers.hire_price),
        # The amount depends on the board, so targets.py adds it for the player to move.
        Action.INCOME: "",
        Action.PRODUCTION: _price_label(numbers.bead_vp_cost),
        Action.BUILD: None,
    }
    titles = {action: renderer.gettext(name) for action, name in names.QUAYS.items()}
    quays = [
        QuayLayout(
            action,
            titles[action],
            _MAX_QUAY_NAME_WIDTH if text_width(titles[action]) > _MAX_QUAY_NAME_WIDTH else None,
            spot(edition, "quay", quay),
            prices[action],
            "star" if action is Action.PRODUCTION else "coin",
        )
        for quay, action in enumerate(edition.ring)
    ]
    return renderer.macro(TEMPLATE, "quays", quays)


def _price_label(price: int) -> str:
    return f"−{price}" if price else "0"


def _ships(renderer: Renderer, edition: Edition, ships: tuple[int, ...], sailed: tuple[int, ...]) -> Markup:
    latest = sailed[-1] if sailed else None
    rendered = [_ship(renderer, edition, quay, quay in sailed, quay == latest) for quay in ships]
    return renderer.macro(
        TEMPLATE, "ships", join_markup(rendered), latest is not None and spot(edition, "quay", latest)
    )


@cache_per_edition
def _ship(renderer: Renderer, edition: Edition, quay: int, sailed: bool, latest: bool) -> Markup:
    label = renderer.gettext("Ship at {quay}", quay=quay_label(renderer, edition, quay))
    return renderer.macro(TEMPLATE, "ship", spot(edition, "berth", quay), sailed and not latest, label)


def quay_label(translator: Translator, edition: Edition, quay: int) -> str:
    return translator.gettext(
        "{name} (quay {number})", name=translator.gettext(names.QUAYS[edition.ring[quay]]), number=quay
    )


def _land(renderer: Renderer, edition: Edition, island: Island, land: Land, players: tuple[str, ...]) -> Markup:
    tiles = [
        _tile(renderer, island, site, placed, "" if placed.owner is None else players[placed.owner])
        for site, placed in zip(island.sites, land, strict=True)
        if placed
    ]
    return renderer.macro(TEMPLATE, "land", island, spot(edition, "island", island.index), join_markup(tiles))


@cache_fragment(max_entries=8192)
def _tile(renderer: Renderer, island: Island, site: Site, placed: Placed, owner: str) -> Markup:
    label = f"{names.coordinates(site)}: {names.tile_name(renderer, placed.tile)}" + (
        f" ({renderer.player_label(owner)})" if owner else ""
    )
    return renderer.macro(TEMPLATE, "tile", site.id, geometry.cell(island, site), placed, label)


def _gondoliers(
    renderer: Renderer, edition: Edition, moorings: tuple[Moorings, ...], players: tuple[str, ...]
) -> Markup:
    moored = [
        _gondolier(renderer, edition, island, index, seat, players[seat])
        for island in edition.islands.values()
        for index, seat in enumerate(moorings[island.index])
        if seat is not None
    ]
    return renderer.macro(TEMPLATE, "gondoliers", join_markup(moored))


@cache_fragment(max_entries=4096)
def _gondolier(renderer: Renderer, edition: Edition, island: Island, index: int, seat: int, player: str) -> Markup:
    place, point = spot(edition, "island", island.index), geometry.mooring(island, index)
    return renderer.macro(
        TEMPLATE, "gondolier", island, SEAT_COLOURS[index], place, point, seat, renderer.player_label(player)
    )
