"""Plans the phases that follow sailing: attacking, landing and selling."""

import random

from app.bots.serenissima.combat_odds import siege
from app.bots.serenissima.combat_value import duel_value, siege_value
from app.bots.serenissima.destination_value import Destinations
from app.bots.serenissima.evaluation import Evaluation
from app.bots.serenissima.move_builder import MoveBuilder
from app.domain.serenissima.battle import targets
from app.domain.serenissima.state import GARRISON


def attack(evaluation: Evaluation, rng: random.Random) -> list[str]:
    """Plans only one attack, because the next depends on the dice."""
    table, fleet = evaluation.table, evaluation.table.fleet(evaluation.seat)
    choices = [(0.0, "end")]
    for galley in fleet:
        for target in targets(table, galley):
            if target != GARRISON:
                gain = duel_value(evaluation, galley.sailors, len(galley.cargo), table.galley(target))
            else:
                port, crews = table.port(galley.zone), tuple(each.sailors for each in fleet if each.zone == galley.zone)
                leads = siege(evaluation.numbers, crews, port.garrison, port.fort).first == galley.sailors
                gain = siege_value(evaluation, port, crews)[1] if leads else 0
            if gain > 0:
                choices.append((gain, f"attack {galley.id} {target}"))
    return [max(choices)[1]]


def conquer(evaluation: Evaluation, rng: random.Random) -> list[str]:
    """Lands one sailor in each port. That is enough, as nobody can attack before the next buying phase."""
    builder, destinations = MoveBuilder(evaluation.table, evaluation.seat), Destinations(evaluation, rng)
    for galley in sorted(evaluation.table.fleet(evaluation.seat), key=lambda galley: -galley.sailors):
        port = builder.table.port_at(galley.zone)
        if port is None or port.garrison:
            continue
        if port.owner == evaluation.seat:
            would_lapse = not evaluation.table.edition.rulings.empty_ports_stay_owned
            worth_it = would_lapse or any(foe.zone == port.id for foe in evaluation.rivals)
        else:
            # In the new-markets variant a sale at our own port pays nothing, so not taking it may be better.
            as_owner, without_conquest = (destinations.trade(port, galley.cargo, ours).gain for ours in (True, False))
            worth_it = evaluation.ownership_value(port) + as_owner > without_conquest
        if worth_it:
            builder.add(f"land {galley.id}")
    return [*builder.moves, "end"]


def sell(evaluation: Evaluation, rng: random.Random) -> list[str]:
    builder = MoveBuilder(evaluation.table, evaluation.seat)
    for galley in evaluation.table.fleet(evaluation.seat):
        if galley.cargo and (port := builder.table.port_at(galley.zone)):
            for good in Destinations(evaluation, rng).trade(port, galley.cargo, port.owner == evaluation.seat).sold:
                builder.add(f"sell {galley.id} {good}")
    return [*builder.moves, "end"]
