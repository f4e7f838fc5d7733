"""Making glass beads and selling them."""

from dataclasses import dataclass
from functools import lru_cache

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano.edition import Action, Kind, Numbers
from app.domain.murano.events import Produced, Sold
from app.domain.murano.move import Move
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Land, Phase, State, Table, without

LARGEST_SALE = 3


def sale_gold(numbers: Numbers, count: int) -> int:
    return (numbers.sale_1, numbers.sale_2, numbers.sale_3)[count - 1]


def own_factories(table: Table) -> int:
    return _factories_of(table.turn.seat, table.lands)


@lru_cache(maxsize=1024)
def _factories_of(seat: int, lands: tuple[Land, ...]) -> int:
    return sum(1 for land in lands for each in land if each and each.owner == seat and each.tile.kind is Kind.FACTORY)


def fewest_beads(table: Table) -> int:
    return 0 if table.edition.rulings.may_make_no_beads else 1


def legal_productions(table: Table) -> list[str]:
    factories, count = own_factories(table), fewest_beads(table)
    moves: list[str] = []
    while _production_obstacle(table, count, factories) is None:
        moves.append(f"produce {count}")
        count += 1
    return moves


def legal_sales(table: Table) -> list[str]:
    beads = table.mover.beads
    return [
        f"sell {colour} {count}"
        for colour in table.edition.beads
        for count in range(1, min(beads.count(colour), LARGEST_SALE) + 1)
    ]


def _production_obstacle(table: Table, count: int, factories: int) -> IllegalMove | None:
    mover, price = table.mover, count * table.mover.numbers.bead_vp_cost
    if not factories:
        return IllegalMove(MoveReason.NO_FACTORY)
    if count < fewest_beads(table):
        return IllegalMove(MoveReason.MUST_MAKE_A_BEAD)
    if table.edition.one_bead_per_factory and count > factories:
        return IllegalMove(MoveReason.TOO_FEW_FACTORIES, factories=factories)
    if count > len(table.bag):
        return IllegalMove(MoveReason.BAG_TOO_EMPTY, beads=len(table.bag))
    if price > mover.vp and not table.edition.vp_may_go_negative:
        return IllegalMove(MoveReason.NEEDS_VP, price=price, vp=mover.vp)
    return None


@dataclass(frozen=True)
class Produce(Move):
    form = "produce COUNT"
    action = Action.PRODUCTION

    count: int

    def vp(self, table: Table) -> int:
        numbers = table.mover.numbers
        return numbers.production_vp - self.count * numbers.bead_vp_cost

    def obstacle(self, table: Table) -> IllegalMove | None:
        return _production_obstacle(table, self.count, own_factories(table))

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, mover, vp = state.table, state.table.mover, self.vp(state.table)
        bag, beads = table.bag, []
        for _ in range(self.count):
            beads.append(chance.choice(bag))
            bag = without(bag, beads[-1])
        mover = mover._replace(vp=mover.vp + vp, beads=tuple(sorted((*mover.beads, *beads))))
        table = table.with_mover(mover, Phase.SELL)._replace(bag=bag)
        return Step(State(table, state.cards), (Produced(tuple(beads), vp),))


@dataclass(frozen=True)
class Sell(Move):
    form = "sell COLOUR COUNT"
    phases = (Phase.SELL,)
    untimely = MoveReason.PRODUCE_FIRST

    colour: str
    count: int

    def obstacle(self, table: Table) -> IllegalMove | None:
        if self.colour not in table.edition.beads:
            return IllegalMove(MoveReason.UNKNOWN_COLOUR, text=self.colour)
        if not 1 <= self.count <= LARGEST_SALE:
            return IllegalMove(MoveReason.SALE_SIZE)
        held = table.mover.beads.count(self.colour)
        return IllegalMove(MoveReason.TOO_FEW_BEADS, count=self.count, held=held) if held < self.count else None

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, mover = state.table, state.table.mover
        gold, beads = sale_gold(mover.numbers, self.count), mover.beads
        for _ in range(self.count):
            beads = without(beads, self.colour)
        table = table.with_mover(mover._replace(gold=mover.gold + gold, beads=beads), Phase.END)
        if table.edition.rulings.sold_beads_return:
            table = table._replace(bag=tuple(sorted(table.bag + (self.colour,) * self.count)))
        return Step(State(table, state.cards), (Sold(self.colour, self.count, gold),))
