"""For the mover: the plots, street spaces, moorings and islands that light up."""

from functools import lru_cache

from markupsafe import Markup

from app.domain.murano.building import free_street_spaces, ready_plots
from app.domain.murano.edition import SEAT_COLOURS, Action, Island, Site
from app.domain.murano.gondoliers import mooring_price
from app.domain.murano.income import income_on
from app.domain.murano.move import unaffordable
from app.domain.murano.scoring import gain_from_mooring
from app.domain.murano.state import Phase, Table
from app.domain.murano.view import View
from app.web.murano import geometry, names
from app.web.regions import Region
from app.web.voice import Voice

TEMPLATE = "murano/targets.html"


def region(acting: View | None) -> Region:
    choosing = acting is not None and acting.table.turn.phase in (Phase.ACT, Phase.BUILD, Phase.LAY)
    return Region("targets", _targets, (acting if choosing else None,))


def _targets(voice: Voice, view: View | None) -> Markup:
    return voice.draw(TEMPLATE, "layer", "targets", Markup().join(_drawn(voice, view)) if view else "")


def _drawn(voice: Voice, view: View) -> list[Markup]:
    table = view.table
    if table.turn.phase is Phase.LAY:
        return _sites(voice, table, free_street_spaces(table))
    match table.action:
        case Action.BUILD if table.mover.tiles:
            return _sites(voice, table, ready_plots(table))
        case Action.GONDOLIER if table.mover.gondoliers:
            return [*_gains(voice, view), *_moorings(voice, table)]
        case Action.INCOME:
            incomes = ((island, income_on(table, island)) for island in table.edition.islands.values())
            return [_income(voice, island, gold) for island, gold in incomes if gold is not None]
    return []


def _gains(voice: Voice, view: View) -> list[Markup]:
    table = view.table
    return [
        _gain(voice, island, gain_from_mooring(table, table.turn.seat, view.characters, island.index))
        for island in table.edition.islands.values()
        if view.characters and None in table.moorings[island.index]
    ]


@lru_cache(maxsize=1024)
def _gain(voice: Voice, island: Island, vp: int) -> Markup:
    return voice.draw(TEMPLATE, "gain", island, geometry.jetty_end(island), vp)


def _sites(voice: Voice, table: Table, sites: list[Site]) -> list[Markup]:
    by_island: dict[int, list[Site]] = {}
    for site in sites:
        by_island.setdefault(site.island, []).append(site)
    islands = list(table.edition.islands.values())
    return [_island_sites(voice, islands[index], tuple(some)) for index, some in by_island.items()]


@lru_cache(maxsize=1024)
def _island_sites(voice: Voice, island: Island, sites: tuple[Site, ...]) -> Markup:
    cells = [(site, geometry.cell(island, site), names.coordinates(site)) for site in sites]
    return voice.draw(TEMPLATE, "sites", island, geometry.ISLANDS[island.index], cells)


def _moorings(voice: Voice, table: Table) -> list[Markup]:
    drawn = []
    for index, colour in enumerate(SEAT_COLOURS):
        price = mooring_price(table, colour)
        why = voice.refusal(refusal) if (refusal := unaffordable(table.mover, price)) else ""
        free = (island for island in table.edition.islands.values() if table.moorings[island.index][index] is None)
        drawn += [_mooring(voice, island, index, price, why) for island in free]
    return drawn


@lru_cache(maxsize=1024)
def _mooring(voice: Voice, island: Island, index: int, price: int, why: str) -> Markup:
    colour = SEAT_COLOURS[index]
    point, colour_name = geometry.mooring(island, index), voice.gettext(names.COLOURS[colour])
    return voice.draw(TEMPLATE, "mooring", island, colour, colour_name, point, price, why)


def _income(voice: Voice, island: Island, gold: int) -> Markup:
    return voice.draw(TEMPLATE, "income", island, geometry.ISLANDS[island.index], gold)
