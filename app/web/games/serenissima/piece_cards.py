"""Below the map: a card for each of the viewer's galleys and ports, with what it can do now."""

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.serenissima.edition import Edition
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.scoring import port_points
from app.domain.serenissima.state import Galley, Phase, Port, Table
from app.domain.serenissima.view import View
from app.web.games.serenissima import buttons, destinations, names, sea_map
from app.web.games.serenissima.buttons import Button
from app.web.games.serenissima.destinations import Destination
from app.web.rendering.caching import cache_fragment
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/serenissima/harbour.html"
_IDLE_TEXTS = {
    Phase.BUY: translatable("There is nothing to buy on the open sea."),
    Phase.MOVE: translatable("It has finished its move for this round."),
    Phase.ATTACK: translatable("There is nobody to attack here."),
    Phase.CONQUER: translatable("There is no port here."),
    Phase.SELL: translatable("It has nothing to sell here."),
}

_render_blank = macro(TEMPLATE, "blank")


def regions(view: View, my_turn: bool) -> list[Region]:
    table = view.table
    if view.seat is None:
        return []
    acting = my_turn and table.turn.question is None and table.turn.phase in _IDLE_TEXTS
    cards = [f"card-galley-{number}" for number in sea_map.galley_numbers(table.edition)]
    cards += [f"card-port-{port.id}" for port in table.ports]
    by_id = {card: Region(card, _render_blank, (card,)) for card in cards}
    # While others play, a card changes only with the pieces and whose move it is.
    turn = table.turn
    key = (table if acting else (table.galleys, table.ports, table.unready, turn.sailed, turn.voyage, turn.quotes),)
    for galley in table.fleet(view.seat):
        card = f"card-galley-{galley.id}"
        by_id[card] = Region(card, _galley, (table, galley, acting), key=key)
    for port in table.ports_of(view.seat):
        card = f"card-port-{port.id}"
        by_id[card] = Region(card, _port, (table, port, acting), key=key if acting else (port,))
    return list(by_id.values())


def _galley(renderer: Renderer, table: Table, galley: Galley, acting: bool) -> Markup:
    sailing = acting and table.turn.phase is Phase.MOVE
    reachable = destinations.within_reach(table, galley)
    if not acting:
        return _galley_card(renderer, galley, reachable, False, (), (), False, "")
    actions, rearrangements = (
        tuple(buttons.for_galley(renderer, table, galley)),
        tuple(buttons.rearrangements(renderer, table, galley)),
    )
    ready = galley.id not in table.turn.sailed if sailing else _has_primary_action(actions)
    idle = "" if actions or (sailing and reachable) else renderer.gettext(_IDLE_TEXTS[table.turn.phase])
    if galley.id in table.unready and table.turn.phase in (Phase.MOVE, Phase.ATTACK):
        ready, idle = False, renderer.gettext(MoveReason.NOT_READY.value)
    return _galley_card(renderer, galley, reachable, sailing, actions, rearrangements, ready, idle)


@cache_fragment()
def _galley_card(
    renderer: Renderer,
    galley: Galley,
    reachable: tuple[Destination, ...],
    sailing: bool,
    actions: tuple[Button, ...],
    rearrangements: tuple[Button, ...],
    ready: bool,
    idle: str,
) -> Markup:
    sailings = destinations.suggestions(renderer, reachable) if sailing else []
    words = (names.zone(renderer, galley.zone), names.aboard(renderer, galley), idle)
    return renderer.macro(
        TEMPLATE,
        "galley",
        galley,
        *words,
        destinations.as_json(reachable),
        sailings,
        actions,
        rearrangements,
        ready,
    )


def _port(renderer: Renderer, table: Table, port: Port, acting: bool) -> Markup:
    actions = tuple(buttons.for_port(renderer, table, port)) if acting else ()
    return _port_card(renderer, table.edition, port, port_points(table, port), actions)


@cache_fragment()
def _port_card(renderer: Renderer, edition: Edition, port: Port, points: int, actions: tuple[Button, ...]) -> Markup:
    worth = renderer.ngettext("Worth {n} point.", "Worth {n} points.", points)
    if not port.full:
        worth += " " + renderer.gettext("With a full warehouse, {points}.", points=edition.warehouses[port.size].points)
    return renderer.macro(
        TEMPLATE, "port", port, names.zone(renderer, port.id), worth, actions, _has_primary_action(actions)
    )


def _has_primary_action(actions: tuple[Button, ...]) -> bool:
    return any(button.primary and not button.refusal for button in actions)
