"""Plans the moving phase: where each galley sails."""

import random
from itertools import combinations
from typing import NamedTuple

from app.bots.serenissima.combat_odds import MAX_BESIEGERS
from app.bots.serenissima.combat_value import siege_value
from app.bots.serenissima.destination_value import Destinations
from app.bots.serenissima.evaluation import Evaluation
from app.domain.serenissima.sailing import Route, reach, zones_visited
from app.domain.serenissima.state import Galley


class _Assignment(NamedTuple):
    gain: float
    zone: str
    galley: Galley


def sail(evaluation: Evaluation, rng: random.Random) -> list[str]:
    """Returns the phase's moves, up to the first step that needs a rival's permission."""
    table, destinations = evaluation.table, Destinations(evaluation, rng)
    routes: dict[Galley, dict[str, Route]] = {}
    for galley in table.fleet(evaluation.seat):
        if zones_visited(table, galley):
            routes[galley] = {galley.zone: Route(galley.id), **reach(table, galley)}
        else:
            destinations.send(galley.zone, galley.sailors, galley.cargo)
    chosen: list[Route] = []
    while routes:
        best = {galley: _best_assignment(destinations, galley, ways) for galley, ways in routes.items()}
        joint_siege = _best_joint_siege(destinations, routes, best) if evaluation.weights.storms else []
        for _, zone, galley in joint_siege or [max(best.values())]:
            chosen.append(routes.pop(galley)[zone])
            destinations.send(zone, galley.sailors, galley.cargo)
    # The galley under way sails first, because starting another would end its move.
    under_way = table.turn.voyage and table.turn.voyage.galley
    moves: list[str] = []
    for route in sorted(chosen, key=lambda route: (route.galley != under_way, bool(route.rivals))):
        moves += route.moves
        if route.rivals:
            return moves
    return [*moves, "end"]


def _best_assignment(destinations: Destinations, galley: Galley, routes: dict[str, Route]) -> _Assignment:
    gains = {zone: destinations.gain(zone, galley.sailors, galley.cargo) for zone in routes}

    def expected(zone: str, route: Route) -> float:
        if not any(route.permissions):
            return gains[zone]
        trust: float = destinations.evaluation.weights.trust**route.questions
        stopped_in = (galley.zone, *route.path)[len(route.moves) - 1]
        return trust * gains[zone] + (1 - trust) * gains[stopped_in]

    return _Assignment(*max((expected(zone, route), zone) for zone, route in routes.items()), galley)


def _best_joint_siege(
    destinations: Destinations, routes: dict[Galley, dict[str, Route]], best: dict[Galley, _Assignment]
) -> list[_Assignment]:
    """Finds galleys that gain more by attacking one port together than separately. The list may be empty."""
    evaluation, most, joint_siege = destinations.evaluation, 0.0, []
    for port in destinations.ports.values():
        if port.owner == evaluation.seat or not port.garrison or destinations.is_destination(port.id):
            continue
        near = [each for each, ways in routes.items() if port.id in ways and not any(ways[port.id].permissions)]
        # What each galley gives up by joining, not counting what it could conquer there alone.
        forgone = {
            galley: best[galley].gain
            - destinations.gain(port.id, galley.sailors, galley.cargo)
            + max(0, destinations.conquest(port, galley.sailors)[1])
            for galley in near
        }
        for party in (each for size in range(2, MAX_BESIEGERS + 1) for each in combinations(near, size)):
            gain = siege_value(evaluation, port, tuple(galley.sailors for galley in party))[1] - sum(
                map(forgone.__getitem__, party)
            )
            if gain > most:
                most, joint_siege = gain, [_Assignment(gain, port.id, galley) for galley in party]
    return joint_siege
