"""The expected value of fights, in prosperity points."""

from app.bots.serenissima.combat_odds import duel, siege
from app.bots.serenissima.evaluation import Evaluation
from app.domain.serenissima.conquest import stays_neutral
from app.domain.serenissima.state import Galley, Port

# The value of one good that is captured or sinks with its galley.
_GOOD_VALUE = 0.4
# The probability that a rival galley which has not moved yet stays in its zone.
_STAY_PROBABILITY = 0.1


def siege_value(evaluation: Evaluation, port: Port, crews: tuple[int, ...]) -> tuple[float, float]:
    """Returns the probability of taking a port that is not ours, and the expected gain net of losses."""
    if stays_neutral(evaluation.table, port):
        return 0, 0
    fight = siege(evaluation.numbers, crews, port.garrison, port.fort)
    prize = evaluation.ownership_value(port) * (evaluation.weights.daring if port.garrison else 1)
    sailor_losses = (fight.lost - evaluation.rival_loss_share * fight.killed) * 2 * evaluation.sailor_value
    losses = sailor_losses + fight.sunk * (evaluation.galley_loss + _GOOD_VALUE)
    return fight.taken, fight.taken * prize - losses


def _duel_gain(evaluation: Evaluation, crew: int, goods: int, foe: Galley) -> float:
    """The expected gain from fighting `foe`, counting only galleys, goods and sailors."""
    fight, rival_loss_share = duel(evaluation.numbers, crew, foe.sailors), evaluation.rival_loss_share
    ours, theirs = evaluation.galley_loss + _GOOD_VALUE * goods, evaluation.galley_loss + _GOOD_VALUE * len(foe.cargo)
    gain = evaluation.weights.daring * theirs * (rival_loss_share * fight.beaten + fight.prize / 2) - ours * fight.sunk
    return gain - (fight.lost - rival_loss_share * fight.killed) * 2 * evaluation.sailor_value


def duel_value(evaluation: Evaluation, crew: int, goods: int, foe: Galley) -> float:
    """The expected gain from attacking `foe`, including the effect on who takes an empty port in the zone."""
    fight, gain = duel(evaluation.numbers, crew, foe.sailors), _duel_gain(evaluation, crew, goods, foe)
    port = evaluation.table.port_at(foe.zone)
    if port is None or port.garrison:
        return gain
    # A port without a garrison goes to the first seat in turn order that still has a sailor to land.
    before = _hold_probability(evaluation, port, foe, crew > 1, foe.sailors > 1)
    after = _hold_probability(evaluation, port, foe, fight.we_land, fight.they_land)
    return gain + evaluation.ownership_value(port) * (after - before)


def _hold_probability(evaluation: Evaluation, port: Port, foe: Galley, we_land: float, they_land: float) -> float:
    """The probability that we hold the port, given each side's probability of having a sailor to land."""
    if port.owner == evaluation.seat:
        return 1 - they_land * (1 - we_land * evaluation.moves_after_us(foe.owner))
    return we_land * (1 if evaluation.moves_after_us(foe.owner) else 1 - they_land)


def ambush_loss(evaluation: Evaluation, zone: str, crew: int) -> float:
    """A galley's expected loss in the zone to rival galleys that are there or can follow it there."""
    weights, unharmed = evaluation.weights, 1.0
    for foe in evaluation.rivals:
        sailors, free = evaluation.likely_crew(foe), evaluation.moves_after_us(foe.owner)
        if sailors > crew and evaluation.distances[foe.zone][zone] <= sailors * free:
            likely = weights.ambush if free else _STAY_PROBABILITY if evaluation.is_buying else 1
            unharmed *= 1 - likely * duel(evaluation.numbers, sailors, crew).beaten
    return (1 - unharmed) * (evaluation.galley_loss + _GOOD_VALUE) * weights.fear


def best_attack_value(evaluation: Evaluation, zone: str, crew: int) -> float:
    """A galley's best expected gain from attacking a rival galley in the zone."""
    gains = (
        duel_value(evaluation, crew, 1, foe)
        * (_STAY_PROBABILITY if evaluation.is_buying or evaluation.moves_after_us(foe.owner) else 1)
        for foe in evaluation.rivals
        if foe.zone == zone
    )
    return max([0, *gains])


def hunting_value(evaluation: Evaluation, zone: str, crew: int) -> float:
    """In the buying phase, the value of a crew in this zone for attacking rivals that must move before it."""
    gains = (
        _duel_gain(evaluation, crew, 1, foe) * min(1, (crew + 1) / (1 + evaluation.distances[zone][foe.zone])) ** 2
        for foe in evaluation.rivals
        if foe.sailors < crew and not evaluation.moves_after_us(foe.owner)
    )
    return evaluation.weights.hunting * max([0, *gains])
