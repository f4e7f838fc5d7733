"""Attacks, their odds, and what becomes of a galley that has lost its sailors."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Event, Step
from app.domain.serenissima.edition import Numbers
from app.domain.serenissima.events import Fought, Sank, TookPrize
from app.domain.serenissima.move import Move, any_galley, own_galley, port_at_galley, require_ready
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import GARRISON, Battle, Galley, Phase, Post, PrizeOffered, Side, State, Table

DIE = range(1, 7)
_FACES = tuple(map(str, DIE))


def losses(numbers: Numbers, die: int, sailors: int, foes: int, against_fort: bool = False) -> int:
    """The number of `foes` killed by `sailors` sailors who roll `die`."""
    return min(foes, (die + sailors) // (numbers.fort_divisor if against_fort else numbers.divisor))


def both_losses(
    numbers: Numbers, dice: tuple[int, int], attackers: int, defenders: int, fort: bool, defender_survives: bool
) -> tuple[int, int]:
    """The attacker's losses and the defender's. `defender_survives` spares one defender if both sides would fall."""
    lost, killed = losses(numbers, dice[1], defenders, attackers), losses(numbers, dice[0], attackers, defenders, fort)
    return lost, killed - (defender_survives and (lost, killed) == (attackers, defenders))


def _defender_survives(table: Table, target: Post) -> bool:
    return target != GARRISON and not table.edition.rulings.emptied_galleys_both_sink


class Odds(NamedTuple):
    """The probabilities of the outcomes of one attack, from 0 to 1."""

    # Each possible number of sailors lost, with its chance.
    attacker_losses: tuple[tuple[int, float], ...]
    defender_losses: tuple[tuple[int, float], ...]
    # Who is left without sailors: the defender alone, the attacker alone, both, neither.
    win: float
    lose: float
    both: float
    neither: float


@lru_cache(maxsize=4096)
def odds(numbers: Numbers, attackers: int, defenders: int, fort: bool = False, defender_survives: bool = False) -> Odds:
    rolls = [both_losses(numbers, dice, attackers, defenders, fort, defender_survives) for dice in product(DIE, DIE)]
    ours, theirs = Counter(lost for lost, _ in rolls), Counter(killed for _, killed in rolls)
    fallen = Counter((lost == attackers, killed == defenders) for lost, killed in rolls)
    return Odds(
        tuple((lost, count / len(rolls)) for lost, count in ours.items()),
        tuple((lost, count / len(rolls)) for lost, count in theirs.items()),
        win=fallen[False, True] / len(rolls),
        lose=fallen[True, False] / len(rolls),
        both=fallen[True, True] / len(rolls),
        neither=fallen[False, False] / len(rolls),
    )


def targets(table: Table, galley: Galley) -> list[Post]:
    """Lists what the galley can attack in its zone."""
    if galley.id in table.unready:
        return []
    zone, seat = galley.zone, galley.owner
    posts: list[Post] = [other.id for other in table.galleys if other.zone == zone and other.owner != seat]
    port = table.port_at(zone)
    return [*posts, GARRISON] if port and port.garrison and port.owner != seat else posts


def defence(table: Table, zone: str, target: Post) -> tuple[int, int, bool]:
    """Returns the target's owner, its number of sailors, and whether it has a fort."""
    if target != GARRISON:
        galley = table.galley(target)
        return galley.owner, galley.sailors, False
    port = table.port(zone)
    assert port.owner is not None
    return port.owner, port.garrison, port.fort


def odds_of(table: Table, galley: Galley, target: Post) -> Odds:
    _, defenders, fort = defence(table, galley.zone, target)
    return odds(table.edition.numbers, galley.sailors, defenders, fort, _defender_survives(table, target))


def legal_attacks(table: Table, seat: int) -> list[str]:
    return [f"attack {galley.id} {target}" for galley in table.fleet(seat) for target in targets(table, galley)]


def largest_prize_crew(table: Table, question: PrizeOffered) -> int:
    room = table.edition.numbers.hold - table.galley(question.prize).load
    return min(room, table.galley(question.victor).sailors - 1)


def legal_prizes(table: Table, question: PrizeOffered) -> list[str]:
    return [*(f"prize {sailors}" for sailors in range(1, largest_prize_crew(table, question) + 1)), "sink"]


def _sink(table: Table, galley: Galley, events: list[Event]) -> Table:
    events.append(Sank(galley.owner, galley.id, galley.zone, galley.cargo))
    return table.without_galley(galley.id)


@dataclass(frozen=True)
class Attack(Move):
    """Draws the attacker's die, then the defender's."""

    form = "attack GALLEY TARGET"
    due = (Phase.ATTACK,)

    galley: int
    target: Post

    def check(self, table: Table, seat: int) -> None:
        galley = own_galley(table, seat, self.galley)
        require_ready(table, galley)
        if self.target == GARRISON:
            port = port_at_galley(table, galley)
            if port.owner == seat:
                raise IllegalMove(MoveReason.OWN_TARGET)
            if not port.garrison:
                raise IllegalMove(MoveReason.GARRISON_EMPTY)
            return
        foe = any_galley(table, self.target)
        if foe.owner == seat:
            raise IllegalMove(MoveReason.OWN_TARGET)
        if foe.zone != galley.zone:
            raise IllegalMove(MoveReason.NOT_IN_ZONE)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, galley, numbers = state.table, state.table.galley(self.galley), state.table.edition.numbers
        rival, defenders, fort = defence(table, galley.zone, self.target)
        our_die, their_die = int(chance.choice(_FACES)), int(chance.choice(_FACES))
        survives = _defender_survives(table, self.target)
        lost, killed = both_losses(numbers, (our_die, their_die), galley.sailors, defenders, fort, survives)
        ours = Side(seat, galley.id, galley.sailors, our_die, lost)
        battle = Battle(galley.zone, ours, Side(rival, self.target, defenders, their_die, killed), fort)
        events: list[Event] = [Fought(battle)]
        galleys = [galley._replace(sailors=galley.sailors - ours.lost)]
        if self.target == GARRISON:
            table = table.with_port(table.port(galley.zone)._replace(garrison=defenders - killed))
        else:
            galleys.append(table.galley(self.target)._replace(sailors=defenders - killed))
        table = _resolve_empty_galleys(table._replace(battle=battle), galleys, events)
        return Step(State(table), tuple(events))


def _resolve_empty_galleys(table: Table, galleys: list[Galley], events: list[Event]) -> Table:
    for galley in galleys:
        table = table.with_galley(galley)
    victor = max(galleys, key=lambda galley: galley.sailors)
    for beaten in (galley for galley in galleys if not galley.sailors):
        if victor.sailors > 1:
            question = PrizeOffered((victor.owner,), victor.id, beaten.id)
            asked = table.turn.asked + (victor.owner != table.mover)
            return table.with_turn(table.turn._replace(question=question, asked=asked))
        table = _sink(table, beaten, events)
    return table


def _offer(table: Table) -> PrizeOffered:
    assert isinstance(table.turn.question, PrizeOffered)
    return table.turn.question


def _close_prize_question(table: Table, seat: int, events: list[Event]) -> Step[State]:
    # An attacker may undo its choice. A defender's answer is final, because the attacker then plays on.
    return Step(State(table.with_turn(table.turn._replace(question=None))), tuple(events), final=seat != table.mover)


@dataclass(frozen=True)
class Prize(Move):
    form = "prize SAILORS"
    due = (PrizeOffered,)

    sailors: int

    def check(self, table: Table, seat: int) -> None:
        most = largest_prize_crew(table, _offer(table))
        if not 1 <= self.sailors <= most:
            raise IllegalMove(MoveReason.PRIZE_CREW, most=most)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, offer = state.table, _offer(state.table)
        victor, prize = table.galley(offer.victor), table.galley(offer.prize)
        table = table.with_galley(victor._replace(sailors=victor.sailors - self.sailors))
        table = table.with_galley(prize._replace(owner=seat, sailors=self.sailors))
        may_attack = table.edition.rulings.prize_may_attack
        table = table._replace(unready=table.unready - {prize.id} if may_attack else table.unready | {prize.id})
        return _close_prize_question(
            table, seat, [TookPrize(prize.id, prize.zone, prize.owner, self.sailors, prize.cargo)]
        )


@dataclass(frozen=True)
class Sink(Move):
    form = "sink"
    due = (PrizeOffered,)

    def check(self, table: Table, seat: int) -> None:
        pass

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        events: list[Event] = []
        return _close_prize_question(
            _sink(state.table, state.table.galley(_offer(state.table).prize), events), seat, events
        )
