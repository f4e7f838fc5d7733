"""The moves that bring gold: the gold quay, income from shops, and passing."""

from dataclasses import dataclass
from functools import lru_cache

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Event, Step
from app.domain.murano.edition import Action, Island, Kind
from app.domain.murano.events import Passed, TookGold, TookIncome
from app.domain.murano.move import Move, allowed
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Land, Phase, State, Table


def income_on(table: Table, island: Island) -> int | None:
    """The income of the mover's shops on the island, or None if the mover has no shop there."""
    gold = _customers_served(table.lands[island.index], table.turn.seat)
    return None if gold is None else gold + table.mover.numbers.income_bonus


def best_income(table: Table, seat: int) -> int | None:
    """The most that one island would pay this seat, or None if it has no shop."""
    most = _most_customers_served(table.lands, seat)
    return None if most is None else most + table.players[seat].numbers.income_bonus


@lru_cache(maxsize=2048)
def _most_customers_served(lands: tuple[Land, ...], seat: int) -> int | None:
    return max([gold for land in lands if (gold := _customers_served(land, seat)) is not None], default=None)


@lru_cache(maxsize=4096)
def _customers_served(land: Land, seat: int) -> int | None:
    placed = [each for each in land if each is not None]
    colours = {tile.colours[0] for tile, owner in placed if tile.kind is Kind.SHOP and owner == seat}
    if not colours:
        return None
    return sum(colour in colours for tile, _ in placed if tile.kind is Kind.STREET for colour in tile.colours)


def pass_gold(table: Table) -> int:
    pays = len(table.turn.sailed) == 1 or not table.edition.rulings.passing_pays_after_one_ship_only
    return table.mover.numbers.pass_gold if pays else 0


def legal_incomes(table: Table) -> list[str]:
    return allowed(table, map(TakeIncome, table.edition.islands))


def _gain(state: State, gold: int, event: Event) -> Step[State]:
    mover = state.table.mover
    table = state.table.with_mover(mover._replace(gold=mover.gold + gold), Phase.END)
    return Step(State(table, state.cards), (event,))


@dataclass(frozen=True)
class Pass(Move):
    form = "pass"

    def play(self, state: State, chance: Chance) -> Step[State]:
        gold = pass_gold(state.table)
        return _gain(state, gold, Passed(gold))


@dataclass(frozen=True)
class TakeGold(Move):
    form = "gold"
    action = Action.GOLD

    def play(self, state: State, chance: Chance) -> Step[State]:
        gold = state.table.mover.numbers.take_gold
        return _gain(state, gold, TookGold(gold))


@dataclass(frozen=True)
class TakeIncome(Move):
    form = "income ISLAND"
    action = Action.INCOME

    island: str

    def obstacle(self, table: Table) -> IllegalMove | None:
        if self.island not in table.edition.islands:
            return IllegalMove(MoveReason.UNKNOWN_ISLAND, text=self.island)
        if income_on(table, table.edition.islands[self.island]) is None:
            return IllegalMove(MoveReason.NO_SHOP_THERE)
        return None

    def play(self, state: State, chance: Chance) -> Step[State]:
        gold = income_on(state.table, state.table.edition.islands[self.island]) or 0
        return _gain(state, gold, TookIncome(self.island, gold))
