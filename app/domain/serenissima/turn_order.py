"""Opening the bids, and filling the places of a round."""

from collections.abc import Mapping

from app.domain.chance import Chance
from app.domain.game import Event
from app.domain.serenissima.events import BidsOpened, TookPlace
from app.domain.serenissima.state import Table, replaced


def open_bids(table: Table, sealed: Mapping[int, int], chance: Chance, events: list[Event]) -> Table:
    """Reveals and charges the bids. A seat that is in play but was not asked bids 0. Ties are drawn at random."""
    bids = tuple(sealed.get(seat, 0) if table.in_play(seat) else None for seat in range(len(table.ducats)))
    ranking: list[int] = []
    for amount in sorted({bid for bid in bids if bid is not None}, reverse=True):
        tied = [str(seat) for seat, bid in enumerate(bids) if bid == amount]
        while tied:
            drawn = chance.choice(tied) if len(tied) > 1 else tied[0]
            tied.remove(drawn)
            ranking.append(int(drawn))
    events.append(BidsOpened(bids, tuple(ranking)))
    ducats = tuple(cash - (bid or 0) for cash, bid in zip(table.ducats, bids, strict=True))
    return table._replace(ducats=ducats, bidders=(), bids=bids, pickers=tuple(ranking), order=(None,) * len(ranking))


def take_place(table: Table, place: int, events: list[Event]) -> Table:
    seat = table.pickers[0]
    events.append(TookPlace(seat, place))
    return table._replace(pickers=table.pickers[1:], order=replaced(table.order, place - 1, seat))


def free_places(table: Table) -> list[int]:
    return [place for place, seat in enumerate(table.order, 1) if seat is None]
