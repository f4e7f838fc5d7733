"""Moving sailors and goods about within a zone, which is free."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.serenissima.events import Dumped, Shifted, Swapped
from app.domain.serenissima.garrison import garrison_is_full, may_board, require_boarder, require_garrison_room
from app.domain.serenissima.move import Move, own_galley, port_at_galley, require_good, require_room, require_spare
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import GARRISON, SAILOR, Galley, Phase, Post, State, Table


def legal_rearrangements(table: Table, seat: int) -> list[str]:
    hold, fleet = table.edition.numbers.hold, table.fleet(seat)
    moves: list[str] = []
    for galley in fleet:
        number, things, port = galley.id, galley.things, table.port_at(galley.zone)
        if port and port.owner == seat:
            if may_board(table, port) and galley.load < hold:
                moves.append(f"shift {SAILOR} {GARRISON} {number}")
            if galley.sailors > 1 and not garrison_is_full(table, port):
                moves.append(f"shift {SAILOR} {number} {GARRISON}")
        for other in fleet:
            if other.zone != galley.zone or other is galley:
                continue
            if other.load < hold:
                moves += [f"shift {thing} {number} {other.id}" for thing in things]
            elif galley.load == hold and number < other.id and table.edition.rulings.full_galleys_swap:
                moves += [f"swap {number} {a} {other.id} {b}" for a in things for b in other.things if a != b]
        moves += [f"dump {number} {thing}" for thing in things if thing != SAILOR]
    return moves


def _own_galleys_in_one_zone(table: Table, seat: int, first: int, second: int) -> tuple[Galley, Galley]:
    if first == second:
        raise IllegalMove(MoveReason.SAME_POST)
    one, other = own_galley(table, seat, first), own_galley(table, seat, second)
    if one.zone != other.zone:
        raise IllegalMove(MoveReason.NOT_IN_ZONE)
    return one, other


@dataclass(frozen=True)
class Shift(Move):
    form = "shift THING FROM TO"
    due = (Phase.BUY,)

    thing: str
    origin: Post
    to: Post

    def check(self, table: Table, seat: int) -> None:
        if self.origin != GARRISON and self.to != GARRISON:
            giver, taker = _own_galleys_in_one_zone(table, seat, self.origin, self.to)
            require_spare(giver, self.thing)
            require_room(table, taker)
            return
        number = self.to if self.origin == GARRISON else self.origin
        if number == GARRISON:
            raise IllegalMove(MoveReason.SAME_POST)
        galley = own_galley(table, seat, number)
        port = port_at_galley(table, galley)
        if port.owner != seat:
            raise IllegalMove(MoveReason.NOT_YOUR_PORT)
        if self.thing != SAILOR:
            raise IllegalMove(MoveReason.GOODS_STAY_ABOARD)
        if self.to == GARRISON:
            require_spare(galley, SAILOR)
            require_garrison_room(table, port)
            return
        require_room(table, galley)
        require_boarder(table, port)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        table, zone, ashore = state.table, "", 0
        if self.origin == GARRISON:
            ashore = -1
        else:
            giver = table.galley(self.origin)
            table, zone = table.with_galley(giver.minus(self.thing)), giver.zone
        if self.to == GARRISON:
            ashore = 1
        else:
            taker = table.galley(self.to)
            table, zone = table.with_galley(taker.plus(self.thing)), taker.zone
        if ashore:
            port = table.port(zone)
            table = table.with_port(port._replace(garrison=port.garrison + ashore))
        return Step(State(table), (Shifted(zone, self.thing, self.origin, self.to),))


@dataclass(frozen=True)
class Swap(Move):
    """Either galley may be named first; the legal moves list the lower number first."""

    form = "swap GALLEY THING GALLEY THING"
    due = (Phase.BUY,)

    galley: int
    thing: str
    other: int
    other_thing: str

    def check(self, table: Table, seat: int) -> None:
        if not table.edition.rulings.full_galleys_swap:
            raise IllegalMove(MoveReason.NO_SWAPS)
        one, other = _own_galleys_in_one_zone(table, seat, self.galley, self.other)
        if min(one.load, other.load) < table.edition.numbers.hold:
            raise IllegalMove(MoveReason.SWAP_NOT_FULL)
        if self.thing == self.other_thing:
            raise IllegalMove(MoveReason.SWAP_ALIKE)
        require_spare(one, self.thing)
        require_spare(other, self.other_thing)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        one, other = state.table.galley(self.galley), state.table.galley(self.other)
        table = state.table.with_galley(one.minus(self.thing).plus(self.other_thing))
        table = table.with_galley(other.minus(self.other_thing).plus(self.thing))
        return Step(State(table), (Swapped(one.zone, one.id, self.thing, other.id, self.other_thing),))


@dataclass(frozen=True)
class Dump(Move):
    form = "dump GALLEY GOOD"
    due = (Phase.BUY,)

    galley: int
    good: str

    def check(self, table: Table, seat: int) -> None:
        require_good(own_galley(table, seat, self.galley), self.good)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        galley = state.table.galley(self.galley)
        table = state.table.with_galley(galley.minus(self.good))
        return Step(State(table), (Dumped(galley.id, galley.zone, self.good),))
