"""What the player to move can click on the board: quays and ships, and plots, street spaces, moorings and islands."""

from markupsafe import Markup

from app.domain.murano.building import ready_plots, sites_to_pave
from app.domain.murano.edition import SEAT_COLOURS, Action, Edition, Island, Site
from app.domain.murano.gondoliers import mooring_price
from app.domain.murano.income import income_on
from app.domain.murano.move import unaffordable
from app.domain.murano.quays import ActionPreview, action_previews
from app.domain.murano.ring import Sail, Voyage, cheapest_voyages, sailable_ships, ship_price, voyage_refusal
from app.domain.murano.scoring import gain_from_mooring
from app.domain.murano.state import Phase, Table
from app.domain.murano.view import View
from app.web.games.murano import geometry, names
from app.web.games.murano.board import quay_label
from app.web.games.murano.scenery import spot
from app.web.games.presenter import MOVE_SEPARATOR
from app.web.rendering.caching import cache_fragment
from app.web.rendering.markup import join_markup
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/targets.html"
_PICKING_PHASES = (Phase.ACT, Phase.BUILD, Phase.LAY)

_render_layer = macro(TEMPLATE, "layer", cached=True)
# The regions of a viewer who is not to move.
NONE = (Region("voyages", _render_layer, ("voyages", "")), Region("targets", _render_layer, ("targets", "")))


def regions(view: View) -> tuple[Region, Region]:
    phase = view.table.turn.phase
    return (
        Region("voyages", _sailing_layer, (view.table,)) if phase in Sail.phases else NONE[0],
        Region("targets", _island_layer, (view,)) if phase in _PICKING_PHASES else NONE[1],
    )


def _sailing_layer(renderer: Renderer, table: Table) -> Markup:
    edition, movable = table.edition, [(ship, tuple(reach)) for ship, reach in sailable_ships(table) if reach]
    if table.turn.sailed:
        # Once a quay is chosen, a stray click on another must not cost gold: only ships can be picked.
        price = ship_price(table, len(table.turn.sailed))
        rendered = [_onward_quay(renderer, edition, quay, price) for _, reach in movable for quay in reach]
    else:
        rendered = _all_quays(renderer, table)
    rendered += [_ship(renderer, edition, ship, reach) for ship, reach in movable]
    return renderer.macro(TEMPLATE, "layer", "voyages", join_markup(rendered))


def _all_quays(renderer: Renderer, table: Table) -> list[Markup]:
    edition, gold, on_offer, rendered = table.edition, table.mover.gold, action_previews(table), []
    for quay, voyage in enumerate(cheapest_voyages(table)):
        preview = on_offer[edition.ring[quay]]
        gold_needed = voyage.price + preview.price if voyage else 0
        rendered.append(_quay(renderer, edition, quay, voyage, preview, min(gold, gold_needed)))
    return rendered


@cache_fragment()
def _onward_quay(renderer: Renderer, edition: Edition, quay: int, price: int) -> Markup:
    return renderer.macro(
        TEMPLATE, "onward_quay", quay, spot(edition, "quay", quay), quay_label(renderer, edition, quay), price
    )


@cache_fragment(max_entries=4096)
def _quay(
    renderer: Renderer, edition: Edition, quay: int, voyage: Voyage | None, preview: ActionPreview, gold: int
) -> Markup:
    """`gold` is capped at what the voyage and its action need, so that the cache is hit more often."""
    name, place, action = quay_label(renderer, edition, quay), spot(edition, "quay", quay), edition.ring[quay]
    if refusal := voyage_refusal(voyage, gold):
        return renderer.macro(
            TEMPLATE, "closed_quay", action, place, name, voyage and voyage.price, renderer.refusal(refusal)
        )
    assert voyage is not None
    moves = [str(Sail(*leg)) for leg in voyage.legs]
    warning = renderer.refusal(pointless) if (pointless := preview.refusal(gold, voyage.price)) else ""
    if not warning and preview.only_move is not None:
        moves.append(preview.only_move)
    notation, income = MOVE_SEPARATOR.join(moves), preview.best_income
    return renderer.macro(TEMPLATE, "open_quay", quay, action, place, name, voyage.price, notation, warning, income)


@cache_fragment()
def _ship(renderer: Renderer, edition: Edition, quay: int, reach: tuple[int, ...]) -> Markup:
    place = spot(edition, "berth", quay)
    return renderer.macro(TEMPLATE, "ship", quay, reach, place, quay_label(renderer, edition, quay))


def _island_layer(renderer: Renderer, view: View) -> Markup:
    rendered = _island_targets(renderer, view)
    return (
        renderer.macro(TEMPLATE, "layer", "targets", join_markup(rendered))
        if rendered
        else _render_layer(renderer, "targets", "")
    )


def _island_targets(renderer: Renderer, view: View) -> list[Markup]:
    table = view.table
    if table.turn.phase is Phase.LAY:
        return _sites(renderer, table, sites_to_pave(table))
    match table.action:
        case Action.BUILD if table.mover.tiles:
            return _sites(renderer, table, ready_plots(table))
        case Action.GONDOLIER if table.mover.gondoliers:
            return [*_gains(renderer, view), *_moorings(renderer, table)]
        case Action.INCOME:
            incomes = ((island, income_on(table, island)) for island in table.edition.islands.values())
            return [_income(renderer, table.edition, island, gold) for island, gold in incomes if gold is not None]
    return []


def _gains(renderer: Renderer, view: View) -> list[Markup]:
    table = view.table
    return [
        _gain(renderer, table.edition, island, gain_from_mooring(table, table.turn.seat, view.characters, island.index))
        for island in table.edition.islands.values()
        if view.characters and None in table.moorings[island.index]
    ]


@cache_fragment()
def _gain(renderer: Renderer, edition: Edition, island: Island, vp: int) -> Markup:
    return renderer.macro(TEMPLATE, "gain", island, spot(edition, "island", island.index), geometry.badge(island), vp)


def _sites(renderer: Renderer, table: Table, sites: list[Site]) -> list[Markup]:
    by_island: dict[int, list[Site]] = {}
    for site in sites:
        by_island.setdefault(site.island, []).append(site)
    islands = list(table.edition.islands.values())
    return [
        _island_sites(renderer, table.edition, islands[index], tuple(island_sites))
        for index, island_sites in by_island.items()
    ]


@cache_fragment()
def _island_sites(renderer: Renderer, edition: Edition, island: Island, sites: tuple[Site, ...]) -> Markup:
    cells = [(site, geometry.cell(island, site), names.coordinates(site)) for site in sites]
    return renderer.macro(TEMPLATE, "sites", island, spot(edition, "island", island.index), cells)


def _moorings(renderer: Renderer, table: Table) -> list[Markup]:
    rendered = []
    for index, colour in enumerate(table.edition.mooring_colours):
        price = mooring_price(table, colour)
        reason = renderer.refusal(refusal) if (refusal := unaffordable(table.mover, price)) else ""
        free = (island for island in table.edition.islands.values() if table.moorings[island.index][index] is None)
        rendered += [_mooring(renderer, table.edition, island, index, price, reason) for island in free]
    return rendered


@cache_fragment()
def _mooring(renderer: Renderer, edition: Edition, island: Island, index: int, price: int, reason: str) -> Markup:
    colour = SEAT_COLOURS[index]
    point, colour_name = geometry.mooring(island, index), renderer.gettext(names.COLOURS[colour])
    place = spot(edition, "island", island.index)
    return renderer.macro(TEMPLATE, "mooring", island, colour, colour_name, place, point, price, reason)


def _income(renderer: Renderer, edition: Edition, island: Island, gold: int) -> Markup:
    return renderer.macro(
        TEMPLATE, "income", island, spot(edition, "island", island.index), geometry.badge(island), gold
    )
