"""A galley's reach, with what it could sell and buy at each port."""

from typing import NamedTuple

from app.domain.serenissima.markets import market
from app.domain.serenissima.routes import reach
from app.domain.serenissima.state import Galley, Table
from app.web.presenter import MOVE_SEPARATOR
from app.web.serenissima import names
from app.web.serenissima.offers import Offer
from app.web.voice import Voice

MOST_SUGGESTED = 3


class Goal(NamedTuple):
    # The zones on the way, this one last.
    path: tuple[str, ...]
    # Up to the first that needs permission. Empty unless the galley may sail now.
    moves: str
    guarded: bool
    sells: tuple[str, ...] = ()
    takings: int = 0
    good: str = ""
    price: str = ""


def goals(table: Table, galley: Galley, sailing: bool) -> tuple[Goal, ...]:
    found = []
    for zone, route in reach(table, galley).items():
        goal = Goal(route.path, MOVE_SEPARATOR.join(route.moves) if sailing else "", bool(route.rivals))
        if port := table.port_at(zone):
            there = market(table, galley, port)
            price = str(there.lowest) if there.lowest == there.highest else f"{there.lowest}…{there.highest}"
            goal = Goal(*goal[:3], tuple(sale.good for sale in there.sales), there.takings, there.good, price)
        found.append(goal)
    return tuple(found)


def packed(within_reach: tuple[Goal, ...]) -> dict[str, list[object]]:
    """For reach.js. It is the largest part of a push, so a route goes only if it can be sailed, and no empty tail."""
    found = {}
    for goal in within_reach:
        route = [goal.moves, goal.path[:-1]] if goal.moves else []
        fields: list[object] = [goal.price, goal.sells, goal.takings, goal.guarded, *route]
        while fields and not fields[-1]:
            fields.pop()
        found[goal.path[-1]] = fields
    return found


def suggestions(voice: Voice, within_reach: tuple[Goal, ...]) -> list[tuple[str, Offer]]:
    """The best markets, then the nearest ports, each with its zone. The chart offers all the rest."""
    best = sorted(within_reach, key=lambda goal: (-goal.takings, not goal.good, goal.guarded, len(goal.path)))
    return [(goal.path[-1], _voyage(voice, goal)) for goal in best[:MOST_SUGGESTED]]


def _voyage(voice: Voice, goal: Goal) -> Offer:
    notes = []
    if goal.sells:
        notes.append(voice.gettext("buys {goods}", goods=names.goods(voice, goal.sells)))
    elif goal.good:
        notes.append(voice.gettext("sells {good}", good=names.thing(voice, goal.good)))
    if goal.guarded:
        notes.append(voice.gettext("needs permission"))
    label = voice.gettext("To {zone}", zone=names.zone(voice, goal.path[-1]))
    return Offer(goal.moves, label, "phase-move", "; ".join(notes), goal.takings)
