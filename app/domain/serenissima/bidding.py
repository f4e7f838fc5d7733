"""The first phase: sealed bids, then picking places in the turn order."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Event, Step
from app.domain.serenissima.events import OwnBid, SealedBid
from app.domain.serenissima.move import Move, require_ducats
from app.domain.serenissima.phases import next_pick
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.state import Phase, State, Table
from app.domain.serenissima.turn_order import free_places, open_bids, take_place


def legal_bids(table: Table, seat: int) -> list[str]:
    return [f"bid {ducats}" for ducats in range(0, table.ducats[seat] + 1, table.edition.numbers.coin)]


def legal_places(table: Table) -> list[str]:
    return [f"place {place}" for place in free_places(table)]


@dataclass(frozen=True)
class Bid(Move):
    form = "bid DUCATS"
    due = (Phase.BID,)

    ducats: int

    def check(self, table: Table, seat: int) -> None:
        if self.ducats % table.edition.numbers.coin:
            raise IllegalMove(MoveReason.BID_IN_COINS, coin=table.edition.numbers.coin)
        require_ducats(table, seat, self.ducats)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        sealed = tuple(sorted((*state.sealed, (seat, self.ducats))))
        events: list[Event] = [SealedBid()]
        if bidders := tuple(each for each in state.table.bidders if each != seat):
            waiting = State(state.table._replace(bidders=bidders), sealed)
            return Step(waiting, tuple(events), (OwnBid(self.ducats),), hidden=True, final=True, sealed=True)
        table = next_pick(open_bids(state.table, dict(sealed), chance, events), chance, events)
        return Step(State(table), tuple(events), reveals=True)


@dataclass(frozen=True)
class Place(Move):
    form = "place NUMBER"
    due = (Phase.PLACE,)

    place: int

    def check(self, table: Table, seat: int) -> None:
        if not 1 <= self.place <= len(table.order):
            raise IllegalMove(MoveReason.UNKNOWN_PLACE, last=len(table.order))
        if self.place not in free_places(table):
            raise IllegalMove(MoveReason.PLACE_TAKEN)

    def play(self, state: State, seat: int, chance: Chance) -> Step[State]:
        events: list[Event] = []
        table = next_pick(take_place(state.table, self.place, events), chance, events)
        return Step(State(table), tuple(events), final=True)
