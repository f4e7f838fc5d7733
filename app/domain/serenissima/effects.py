"""The effects of one decision in Serenissima: a seat's moves up to the end of its phase, an attack or a question."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from app.domain.chance import ReplayedChance
from app.domain.effects import Effect
from app.domain.serenissima.battle import Attack, Prize, Sink, odds_of, targets
from app.domain.serenissima.bidding import Bid, Place
from app.domain.serenissima.buying import Ask, Quote, monopolies
from app.domain.serenissima.conquest import landing_obstacle
from app.domain.serenissima.markets import market
from app.domain.serenissima.move import Move
from app.domain.serenissima.notation import parse
from app.domain.serenissima.sailing import Allow, Refuse
from app.domain.serenissima.scoring import port_points
from app.domain.serenissima.state import GARRISON, Galley, PassageAsked, Phase, State, Table
from app.domain.serenissima.view import View

_END = "end"
# An attack is mentioned as a chance or a danger if it is won at least this often.
_LIKELY = 0.5
_POINTS_FOR_A_FIGHT = 4


class EffectKind(Enum):
    COSTS = auto()
    EARNS = auto()
    KEEPS_DUCATS = auto()
    BID = auto()
    EARLY_PLACE = auto()
    LATE_PLACE = auto()
    NEW_GALLEY = auto()
    FORT = auto()
    CREW = auto()
    GARRISON = auto()
    WEAK_GARRISON = auto()
    CARGO = auto()
    ASKS_PRICE = auto()
    MARKET = auto()
    NO_MARKET = auto()
    SUPPLY = auto()
    FREE_PORT = auto()
    CAN_STORM = auto()
    CAN_BOARD = auto()
    IN_DANGER = auto()
    IDLE = auto()
    GOOD_ODDS = auto()
    POOR_ODDS = auto()
    SPARES_CREW = auto()
    TAKES_PORT = auto()
    MONOPOLY = auto()
    FILLS_PORT = auto()
    FILLS_RIVAL_PORT = auto()
    KEEPS_CARGO = auto()
    HIGH_PRICE = auto()
    LOW_PRICE = auto()
    STOPS_RIVAL = auto()
    LETS_PASS = auto()
    PRIZE = auto()
    SINKS = auto()


def effects_of(view: View, moves: Sequence[str]) -> list[Effect]:
    assert view.seat is not None
    before, seat = view.table, view.seat
    if before.turn.question or before.turn.phase in (Phase.BID, Phase.PLACE):
        return list(_single_move(before, parse(moves[0])))
    after, effects = before, list[Effect]()
    for move in (parse(text) for text in moves if text != _END):
        if isinstance(move, Attack):
            effects.append(_attack(after, move))
        elif isinstance(move, Ask):
            effects.append(Effect(EffectKind.ASKS_PRICE, 1, place=move.port, thing=after.port(move.port).good))
        else:
            after = move.play(State(after), seat, ReplayedChance(())).state.table
    effects += [*_holdings(before, after, seat), *_phase_effects(before, after, seat, moves)]
    return effects


def _single_move(table: Table, move: Move) -> Iterator[Effect]:
    question = table.turn.question
    match move:
        case Bid(ducats) if ducats:
            yield Effect(EffectKind.COSTS, -_points(table, ducats), ducats)
            yield Effect(EffectKind.BID, _points(table, ducats), ducats)
            yield Effect(EffectKind.KEEPS_DUCATS, _points(table, 1) / ducats)
        case Bid():
            yield Effect(EffectKind.KEEPS_DUCATS, 1)
        case Place(place):
            is_late = 2 * place > len(table.order)
            yield Effect(EffectKind.LATE_PLACE, place) if is_late else Effect(EffectKind.EARLY_PLACE, 1 / place)
        case Quote(price):
            yield Effect(EffectKind.HIGH_PRICE, _points(table, price), price, rival=table.mover)
            yield Effect(EffectKind.LOW_PRICE, _points(table, 1) / price, rival=table.mover)
        case Refuse() | Allow() if isinstance(question, PassageAsked):
            kind = EffectKind.STOPS_RIVAL if isinstance(move, Refuse) else EffectKind.LETS_PASS
            yield Effect(kind, 1, place=question.to, thing=str(question.galley))
        case Prize(sailors):
            yield Effect(EffectKind.PRIZE, 2, thing=str(sailors))
        case Sink():
            yield Effect(EffectKind.SINKS, 1)


def _attack(table: Table, move: Attack) -> Effect:
    galley = table.galley(move.galley)
    chances = odds_of(table, galley, move.target)
    if chances.win > chances.lose + chances.both:
        return Effect(EffectKind.GOOD_ODDS, _POINTS_FOR_A_FIGHT * chances.win, round(100 * chances.win), galley.zone)
    sinks = chances.lose + chances.both
    return Effect(EffectKind.POOR_ODDS, -_POINTS_FOR_A_FIGHT * sinks, round(100 * sinks), galley.zone)


def _holdings(before: Table, after: Table, seat: int) -> Iterator[Effect]:
    if ducats := after.ducats[seat] - before.ducats[seat]:
        yield Effect(EffectKind.EARNS if ducats > 0 else EffectKind.COSTS, _points(before, ducats), abs(ducats))
    for old, new in zip(before.ports, after.ports, strict=True):
        points = port_points(after, new)
        if new.owner == seat != old.owner:
            yield Effect(EffectKind.TAKES_PORT, points + 2, points, new.id)
        elif new.full and not old.full and new.owner == seat:
            yield Effect(EffectKind.FILLS_PORT, points, points, new.id)
        elif new.full and not old.full and new.owner is not None:
            yield Effect(EffectKind.FILLS_RIVAL_PORT, -points, points, new.id, rival=new.owner)
        if new.fort and not old.fort:
            yield Effect(EffectKind.FORT, 1.5, place=new.id)
        if old.owner == seat and (change := new.garrison - old.garrison):
            yield Effect(
                EffectKind.GARRISON if change > 0 else EffectKind.WEAK_GARRISON, 0.4 * change, new.garrison, new.id
            )
    for good, holder in monopolies(after).items():
        if holder == seat != monopolies(before).get(good):
            yield Effect(EffectKind.MONOPOLY, 2, thing=good)


def _phase_effects(before: Table, after: Table, seat: int, moves: Sequence[str]) -> Iterator[Effect]:
    match before.turn.phase:
        case Phase.BUY:
            yield from _purchases(before, after, seat)
        case Phase.MOVE:
            # A galley that waits for a rival's permission is valued where it wants to go.
            if isinstance(asked := after.turn.question, PassageAsked):
                after = after.with_galley(after.galley(asked.galley)._replace(zone=asked.to))
            for galley in after.fleet(seat):
                yield from _prospects(after, galley)
        case Phase.ATTACK | Phase.CONQUER if moves[0] == _END:
            yield Effect(EffectKind.SPARES_CREW, 0.5)
        case Phase.SELL if kept := sum(len(galley.cargo) for galley in after.fleet(seat)):
            yield Effect(EffectKind.KEEPS_CARGO, 0.2 * kept)


def _purchases(before: Table, after: Table, seat: int) -> Iterator[Effect]:
    yield Effect(EffectKind.KEEPS_DUCATS, _points(after, after.ducats[seat]) / 100)
    for galley in after.fleet(seat):
        old, number = before.find_galley(galley.id), str(galley.id)
        if old is None:
            yield Effect(EffectKind.NEW_GALLEY, 2.5, place=galley.zone)
        elif galley.sailors > old.sailors:
            yield Effect(EffectKind.CREW, 0.6 * (galley.sailors - old.sailors), galley.sailors, thing=number)
        for good, count in (Counter(galley.cargo) - Counter(old.cargo if old else ())).items():
            yield Effect(EffectKind.CARGO, 1 + count / 2, place=galley.zone, thing=good)


def _prospects(table: Table, galley: Galley) -> list[Effect]:
    """What the galley can do this round where it stands, and what can be done to it."""
    found, port = list[Effect](), table.port_at(galley.zone)

    def add(kind: EffectKind, worth: float, amount: int = 0, rival: int | None = None) -> None:
        found.append(Effect(kind, worth, amount, galley.zone, str(galley.id), rival))

    if port and (takings := market(table, galley, port).takings):
        add(EffectKind.MARKET, _points(table, takings), takings)
    if port and port.owner != galley.owner and not landing_obstacle(table, port, galley.owner):
        add(EffectKind.FREE_PORT, port_points(table, port) + 2)
    for target in targets(table, galley):
        if (win := odds_of(table, galley, target).win) >= _LIKELY:
            add(
                EffectKind.CAN_STORM if target == GARRISON else EffectKind.CAN_BOARD,
                _POINTS_FOR_A_FIGHT * win,
                round(100 * win),
            )
        if target != GARRISON and (danger := odds_of(table, table.galley(target), galley.id).win) >= _LIKELY:
            add(EffectKind.IN_DANGER, -_POINTS_FOR_A_FIGHT * danger, round(100 * danger), table.galley(target).owner)
    if galley.cargo and not any(each.kind is EffectKind.MARKET for each in found):
        add(EffectKind.NO_MARKET, -0.5 * len(galley.cargo))
    if not found:
        add(EffectKind.SUPPLY if port else EffectKind.IDLE, 0.4 if port else -0.4)
    return found


def _points(table: Table, ducats: int) -> float:
    return ducats / table.edition.numbers.ducats_a_point
