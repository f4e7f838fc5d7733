"""Builds a seat's view: the public table plus that seat's own sealed bid."""

from typing import NamedTuple

from app.domain.chance import Chance
from app.domain.serenissima.state import Phase, State, Table


class View(NamedTuple):
    table: Table
    seat: int | None
    # The seat's sealed bid. Once all bids are in, it is in `table.bids` instead.
    my_bid: int | None = None


def view_of(state: State, seat: int | None) -> View:
    return View(state.table, seat, next((bid for bidder, bid in state.sealed if bidder == seat), None))


def have_bid(table: Table) -> tuple[int, ...]:
    """The seats whose bids lie sealed. One that cannot afford a bid is not asked for it."""
    if table.turn.phase is not Phase.BID:
        return ()
    able = (seat for seat, cash in enumerate(table.ducats) if cash >= table.edition.numbers.coin)
    return tuple(seat for seat in able if seat not in table.bidders and table.in_play(seat))


def imagine(view: View, chance: Chance) -> State:
    """Returns a full state that fits the view, with the other seats' sealed bids drawn at random."""
    table = view.table

    def bid_of(seat: int) -> int:
        if seat == view.seat and view.my_bid is not None:
            return view.my_bid
        return int(chance.choice([str(bid) for bid in range(0, table.ducats[seat] + 1, table.edition.numbers.coin)]))

    return State(table, tuple((seat, bid_of(seat)) for seat in have_bid(table)))
