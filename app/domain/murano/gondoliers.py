"""Mooring gondoliers, and hiring and dismissing them."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano.edition import SEAT_COLOURS, Action
from app.domain.murano.events import Dismissed, Hired, Moored
from app.domain.murano.move import Move, allowed, unaffordable
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Phase, State, Table, replaced


def mooring_price(table: Table, colour: str) -> int:
    numbers = table.mover.numbers
    return numbers.own_mooring_price if colour == SEAT_COLOURS[table.turn.seat] else numbers.other_mooring_price


def legal_moorings(table: Table) -> list[str]:
    mover = table.mover
    if not mover.gondoliers:
        return []
    affordable = [
        each for each in enumerate(table.edition.mooring_colours) if mooring_price(table, each[1]) <= mover.gold
    ]
    return [
        f"moor {island} {colour}"
        for island, moorings in zip(table.edition.islands, table.moorings, strict=True)
        for index, colour in affordable
        if moorings[index] is None
    ]


def legal_crew_changes(table: Table) -> list[str]:
    return allowed(table, (Hire(), Dismiss()))


@dataclass(frozen=True)
class Moor(Move):
    form = "moor ISLAND COLOUR"
    action = Action.GONDOLIER

    island: str
    colour: str

    def obstacle(self, table: Table) -> IllegalMove | None:
        if self.island not in table.edition.islands:
            return IllegalMove(MoveReason.UNKNOWN_ISLAND, text=self.island)
        if self.colour not in table.edition.mooring_colours:
            return IllegalMove(MoveReason.UNKNOWN_COLOUR, text=self.colour)
        if not table.mover.gondoliers:
            return IllegalMove(MoveReason.NO_GONDOLIER)
        if table.moorings[table.edition.islands[self.island].index][SEAT_COLOURS.index(self.colour)] is not None:
            return IllegalMove(MoveReason.MOORING_TAKEN)
        return unaffordable(table.mover, mooring_price(table, self.colour))

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, mover = state.table, state.table.mover
        price, island = mooring_price(table, self.colour), table.edition.islands[self.island].index
        moorings = replaced(table.moorings[island], SEAT_COLOURS.index(self.colour), table.turn.seat)
        mover = mover._replace(gold=mover.gold - price, gondoliers=mover.gondoliers - 1)
        table = table.with_mover(mover, Phase.END)._replace(moorings=replaced(table.moorings, island, moorings))
        table = pay_rival(table, table.turn.seat, self.colour, price)
        return Step(State(table, state.cards), (Moored(self.island, self.colour, price),))


def pay_rival(table: Table, seat: int, colour: str, price: int) -> Table:
    """Gives a mooring's price to the player of its colour, if the rulings say so."""
    owner, players = SEAT_COLOURS.index(colour), table.players
    if table.edition.rulings.mooring_price_goes_to_bank or owner == seat or owner >= len(players):
        return table
    return table._replace(players=replaced(players, owner, players[owner]._replace(gold=players[owner].gold + price)))


def _change_crew(state: State, gondoliers: int, gold: int) -> State:
    mover = state.table.mover
    mover = mover._replace(
        gold=mover.gold + gold, gondoliers=mover.gondoliers + gondoliers, reserve=mover.reserve - gondoliers
    )
    return State(state.table.with_mover(mover, Phase.END), state.cards)


@dataclass(frozen=True)
class Hire(Move):
    form = "hire"
    action = Action.CREW

    def obstacle(self, table: Table) -> IllegalMove | None:
        if not table.mover.reserve:
            return IllegalMove(MoveReason.NO_RESERVE)
        return unaffordable(table.mover, table.mover.numbers.hire_price)

    def play(self, state: State, chance: Chance) -> Step[State]:
        price = state.table.mover.numbers.hire_price
        return Step(_change_crew(state, gondoliers=1, gold=-price), (Hired(price),))


@dataclass(frozen=True)
class Dismiss(Move):
    form = "dismiss"
    action = Action.CREW

    def obstacle(self, table: Table) -> IllegalMove | None:
        return None if table.mover.gondoliers else IllegalMove(MoveReason.NO_GONDOLIER)

    def play(self, state: State, chance: Chance) -> Step[State]:
        gold = state.table.mover.numbers.dismiss_gold
        return Step(_change_crew(state, gondoliers=-1, gold=gold), (Dismissed(gold),))
