"""Below the chart: a card for each of the reader's galleys and ports, with what it can do now."""

from functools import lru_cache

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.serenissima.edition import Edition
from app.domain.serenissima.scoring import port_points
from app.domain.serenissima.state import Galley, Phase, Port, Table
from app.domain.serenissima.view import View
from app.web.regions import Region, macro
from app.web.serenissima import chart, names, offers, voyages
from app.web.serenissima.offers import Offer
from app.web.serenissima.voyages import Goal
from app.web.voice import Voice

TEMPLATE = "serenissima/harbour.html"
_IDLE = {
    Phase.BUY: translatable("There is nothing to buy on the open sea."),
    Phase.MOVE: translatable("It has finished its move for this round."),
    Phase.ATTACK: translatable("There is nobody to attack here."),
    Phase.CONQUER: translatable("There is no port here."),
    Phase.SELL: translatable("It has nothing to sell here."),
}

_draw_blank = macro(TEMPLATE, "blank")


def regions(view: View, my_turn: bool) -> list[Region]:
    table = view.table
    if view.seat is None:
        return []
    acting = my_turn and table.turn.question is None and table.turn.phase in _IDLE
    cards = [f"card-galley-{number}" for number in chart.galley_numbers(table.edition)]
    cards += [f"card-port-{port.id}" for port in table.ports]
    found = {card: Region(card, _draw_blank, (card,)) for card in cards}
    # While others play, a card changes only with the pieces and whose move it is.
    moment = (
        table if acting else (table.galleys, table.ports, table.turn.sailed, table.turn.voyage, table.turn.quotes),
    )
    for galley in table.fleet(view.seat):
        card = f"card-galley-{galley.id}"
        found[card] = Region(card, _galley, (table, galley, acting), key=moment)
    for port in table.ports_of(view.seat):
        card = f"card-port-{port.id}"
        found[card] = Region(card, _port, (table, port, acting), key=moment if acting else (port,))
    return list(found.values())


def _galley(voice: Voice, table: Table, galley: Galley, acting: bool) -> Markup:
    sailing = acting and table.turn.phase is Phase.MOVE
    goals = voyages.goals(table, galley, sailing)
    if not acting:
        return _galley_card(voice, galley, goals, (), (), False, "")
    offered, more = tuple(offers.for_galley(voice, table, galley)), tuple(offers.rearrangements(voice, table, galley))
    ready = galley.id not in table.turn.sailed if sailing else _has_work(offered)
    idle = "" if offered or (sailing and goals) else voice.gettext(_IDLE[table.turn.phase])
    return _galley_card(voice, galley, goals, offered, more, ready, idle)


@lru_cache(maxsize=1024)
def _galley_card(
    voice: Voice,
    galley: Galley,
    goals: tuple[Goal, ...],
    offered: tuple[Offer, ...],
    more: tuple[Offer, ...],
    ready: bool,
    idle: str,
) -> Markup:
    sailings = voyages.suggestions(voice, goals) if goals and goals[0].moves else []
    words = (names.zone(voice, galley.zone), names.aboard(voice, galley), idle)
    return voice.draw(
        TEMPLATE,
        "galley",
        galley,
        chart.vessel(voice, galley),
        *words,
        voyages.packed(goals),
        sailings,
        offered,
        more,
        ready,
    )


def _port(voice: Voice, table: Table, port: Port, acting: bool) -> Markup:
    offered = tuple(offers.for_port(voice, table, port)) if acting else ()
    return _port_card(voice, table.edition, port, port.id in table.capitals, port_points(table, port), offered)


@lru_cache(maxsize=1024)
def _port_card(
    voice: Voice, edition: Edition, port: Port, capital: bool, points: int, offered: tuple[Offer, ...]
) -> Markup:
    worth = voice.ngettext("Worth {n} point.", "Worth {n} points.", points)
    if not port.full:
        worth += " " + voice.gettext("With a full warehouse, {points}.", points=edition.warehouses[port.size].points)
    plaque = chart.plaque(voice, edition, port, capital)
    return voice.draw(TEMPLATE, "port", port, plaque, names.zone(voice, port.id), worth, offered, _has_work(offered))


def _has_work(offered: tuple[Offer, ...]) -> bool:
    return any(offer.chief and not offer.why for offer in offered)
