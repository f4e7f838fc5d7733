"""Describes a position to the expert's network. A port is described by what it is worth, never by its name."""

from math import sqrt

from app.bots.expert.model import time_features
from app.bots.serenissima.combat_odds import siege
from app.bots.serenissima.evaluation import Evaluation
from app.bots.serenissima.weights import HARD
from app.domain.serenissima.building import can_launch
from app.domain.serenissima.phases import IN_TURN
from app.domain.serenissima.scoring import holds_capital, prosperity
from app.domain.serenissima.selling import sale, wants
from app.domain.serenissima.state import Phase, Table

_MAX_ROUNDS = 12
_COIN_STEPS = (3, 8, 15, 30)
# The zones that a galley is assumed to cover in its next move, once it has taken on sailors.
_NEAR = 3


def describe(table: Table) -> list[list[float]]:
    turn, seats = table.turn, len(table.ducats)
    phases_done = IN_TURN.index(turn.phase) if turn.phase in IN_TURN else 0
    rounds = table.edition.rounds - turn.round + 1 - phases_done / len(IN_TURN)
    shared = time_features(min(1, rounds / _MAX_ROUNDS), rounds <= 1, seats)
    return [_seat_features(Evaluation(table, seat, HARD)) + shared for seat in range(seats)]


def _seat_features(evaluation: Evaluation) -> list[float]:
    table, seat, numbers, distances = evaluation.table, evaluation.seat, evaluation.numbers, evaluation.distances
    fleet, ports, capital = table.fleet(seat), table.ports_of(seat), table.port(table.capitals[seat])
    ducats, at_home = table.ducats[seat], holds_capital(table, seat)
    coins, points = ducats / numbers.coin, prosperity(table, seat)
    has_bought, has_sailed, has_fought, has_landed, has_sold = (_is_past(table, seat, phase) for phase in IN_TURN)
    # From -1 for the first place to 1 for the last. It is 0 until the seat has a place.
    place = 2 * table.order.index(seat) / max(1, len(table.order) - 1) - 1 if seat in table.order else 0
    place_ahead = place * (not has_sailed)
    bids = table.bids or table.earlier_bids
    takings, landings, fights = _arrivals(evaluation) if has_sailed and not has_sold else (0, 0, 0)
    at_risk = sum([evaluation.expected_loss(port, port.garrison, port.fort) for port in ports])
    cargo = [(galley, good) for galley in fleet for good in set(galley.cargo)]
    markets = [port for port in ports if not port.full]
    berths = [port for galley in fleet if (port := table.port_at(galley.zone)) and port.owner == seat]
    prey = sum(
        [
            any(each.sailors > foe.sailors and distances[each.zone][foe.zone] <= each.sailors for each in fleet)
            for foe in evaluation.rivals
        ]
    )
    near = [port for port in table.ports if any(distances[galley.zone][port.id] <= _NEAR for galley in fleet)]
    return [
        points.total - points.ducats + ducats / numbers.ducats_a_point,
        min(coins, 60),
        at_home,
        len(fleet),
        sum([galley.sailors for galley in fleet]),
        len(ports),
        sum([evaluation.port_value(port, len(port.warehouse)) for port in ports]),
        sum([port.garrison for port in ports]),
        sum([len(port.warehouse) for port in ports]),
        at_risk,
        sqrt(sum([can_launch(table, port) for port in ports])),
        len(cargo),
        place_ahead,
        prey,
        *[min(coins, step) * (not has_bought) for step in _COIN_STEPS],
        min(coins, 8),
        min(len(fleet), 2),
        min(len(fleet), 5),
        sum([galley.sailors == 1 for galley in fleet]),
        sum([galley.sailors >= 4 for galley in fleet]),
        sum([len(galley.cargo) for galley in fleet]),
        len({good for _, good in cargo}),
        sum(
            [
                any(wants(port, good) and distances[galley.zone][port.id] <= _NEAR for port in markets)
                for galley, good in cargo
            ]
        ),
        sum([wants(capital, good) / (1 + distances[galley.zone][capital.id]) for galley, good in cargo]),
        len(berths),
        sum([len(port.warehouse) + port.garrison for port in set(berths)]),
        sum([port.full for port in ports]),
        sum([port.size - len(port.warehouse) == 1 for port in ports]),
        sum([port.fort for port in ports]),
        sum([port.garrison <= 1 for port in ports]),
        len({port.good for port in ports}),
        any(can_launch(table, port) for port in ports),
        at_home * min(capital.garrison, 10),
        at_home * len(capital.warehouse),
        at_home and capital.full,
        at_home and evaluation.expected_loss(capital, capital.garrison, capital.fort),
        sum([port.owner is None for port in near]),
        sum([port.owner not in (None, seat) and port.garrison <= 2 for port in near]),
        sum([port.size - len(port.warehouse) for port in near if port.owner in (None, seat)]),
        len({port.good for port in near if port.owner in (None, seat)}),
        place_ahead * prey,
        place_ahead * at_risk,
        place_ahead * len(fleet),
        min((bids[seat] or 0) / numbers.coin, 8) if bids else 0,
        has_bought,
        has_sailed,
        has_sold,
        takings,
        landings * (not has_landed),
        fights * (not has_fought),
    ]


def _is_past(table: Table, seat: int, phase: Phase) -> bool:
    turn = table.turn
    if turn.phase not in IN_TURN or seat not in table.order:
        return False
    return (IN_TURN.index(turn.phase), table.order.index(turn.seat)) > (IN_TURN.index(phase), table.order.index(seat))


def _arrivals(evaluation: Evaluation) -> tuple[float, float, float]:
    """What the galleys can still get where they have arrived: points from sales, from ports, and a lead in sailors."""
    table, seat, fleet = evaluation.table, evaluation.seat, evaluation.table.fleet(evaluation.seat)
    takings = landings = fights = 0.0
    for zone in dict.fromkeys([galley.zone for galley in fleet]):
        here = [galley for galley in fleet if galley.zone == zone]
        crews = tuple([galley.sailors for galley in here])
        fights += sum([max(0, max(crews) - foe.sailors) for foe in evaluation.rivals if foe.zone == zone])
        if port := table.port_at(zone):
            if port.owner != seat:
                landings += siege(
                    evaluation.numbers, crews, port.garrison, port.fort
                ).taken * evaluation.ownership_value(port)
            goods = {good for galley in here for good in galley.cargo if wants(port, good)}
            prices = sorted([sum(sale(table, seat, port, good)[1:]) for good in goods])
            takings += sum(prices[: port.size - len(port.warehouse)]) / evaluation.numbers.ducats_a_point
    return takings, landings, fights
