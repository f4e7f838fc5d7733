"""Each player's score and holdings, the round and its phase, and the latest battle."""

from markupsafe import Markup

from app.domain.serenissima.building import sailors_of
from app.domain.serenissima.buying import monopolies
from app.domain.serenissima.scoring import prosperity
from app.domain.serenissima.state import Phase, Table
from app.domain.serenissima.view import have_bid
from app.services.runtime.room_view import RoomView
from app.web.games.serenissima import names
from app.web.rendering.caching import cache_fragment
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/serenissima/panels.html"

_render_turn_order = macro(TEMPLATE, "turn_order")
_render_battle = macro(TEMPLATE, "battle")


def regions(spectator: RoomView, table: Table) -> list[Region]:
    players, turn, panels = spectator.room.names, table.turn, []
    for seat, ducats in enumerate(table.ducats):
        points, fleet, ports = prosperity(table, seat), table.fleet(seat), table.ports_of(seat)
        sailors = sailors_of(table, seat)
        parts = (points.capital, points.total - points.capital - points.ducats, points.ducats)
        panels += [
            Region(f"purse-{seat}", _score, (seat, parts, ducats)),
            Region(f"goods-{seat}", _holdings, (seat, table.capitals[seat], len(ports), len(fleet), sailors)),
        ]
    phase = Phase.BID if turn.phase is Phase.PLACE else turn.phase
    battle = table.battle if phase in (Phase.ATTACK, Phase.CONQUER, Phase.SELL) else None
    return [
        *panels,
        Region("round", _round, (turn.round, table.edition.rounds, phase)),
        Region("turn-order", _render_turn_order, (players, table.order, table.bidders, have_bid(table))),
        Region("monopolies", _monopolies, (players, tuple(monopolies(table).items()))),
        Region("battle", _render_battle, (battle, battle and names.ZONES[battle.zone], table.edition.numbers)),
    ]


@cache_fragment(max_entries=4096)
def _score(renderer: Renderer, seat: int, points: tuple[int, int, int], ducats: int) -> Markup:
    return renderer.macro(TEMPLATE, "purse", seat, *points, ducats)


@cache_fragment(max_entries=4096)
def _holdings(renderer: Renderer, seat: int, capital: str, ports: int, galleys: int, sailors: int) -> Markup:
    return renderer.macro(
        TEMPLATE,
        "holdings",
        seat,
        renderer.gettext(names.POWERS.get(capital, names.ZONES[capital])),
        ports,
        galleys,
        sailors,
    )


@cache_fragment()
def _round(renderer: Renderer, number: int, rounds: int, phase: Phase) -> Markup:
    return renderer.macro(
        TEMPLATE, "round", number, rounds, phase, renderer.gettext(names.PHASES.get(phase, "The game is over."))
    )


def _monopolies(renderer: Renderer, players: tuple[str, ...], held: tuple[tuple[str, int], ...]) -> Markup:
    return renderer.macro(
        TEMPLATE, "monopolies", [(good, names.item(renderer, good), seat, players[seat]) for good, seat in held]
    )
