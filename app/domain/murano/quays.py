"""What each quay holds for the mover, judged before sailing there."""

from typing import NamedTuple

from app.domain.errors import IllegalMove
from app.domain.murano.building import ready_plots
from app.domain.murano.cards import character_price
from app.domain.murano.edition import SEAT_COLOURS, Action, Kind
from app.domain.murano.gondoliers import mooring_price
from app.domain.murano.income import income_on
from app.domain.murano.market import MARKETS, tile_price
from app.domain.murano.reasons import Why
from app.domain.murano.state import Table


class Prospect(NamedTuple):
    # The least gold with which the action can be taken.
    price: int = 0
    # Why no gold would do.
    obstacle: Why | None = None
    # The action, where there is nothing to choose and it can be undone: it may be sent with the sailing.
    only_move: str | None = None
    # The most gold that it would bring, where that depends on the board.
    best_income: int | None = None

    def refusal(self, gold: int, fare: int = 0) -> IllegalMove | None:
        """Why the action could not be taken after paying the fare."""
        if self.obstacle is not None:
            return IllegalMove(self.obstacle)
        return IllegalMove(Why.NEEDS_GOLD, price=fare + self.price, gold=gold) if fare + self.price > gold else None


def prospects(table: Table) -> dict[Action, Prospect]:
    mover, seat = table.mover, table.turn.seat
    owned = {each.tile.kind for land in table.lands for each in land if each and each.owner == seat}
    can_build = table.piles.street or (mover.tiles and ready_plots(table))
    return {
        Action.GOLD: Prospect(only_move="gold"),
        **{action: _market(table, kind) for action, kind in MARKETS.items()},
        Action.RECRUIT: Prospect(character_price(mover), None if any(table.character_deck) else Why.DECK_EMPTY),
        Action.GONDOLIER: _mooring(table),
        Action.CREW: _crew(table),
        Action.INCOME: _income(table) if Kind.SHOP in owned else Prospect(obstacle=Why.NO_SHOP),
        Action.PRODUCTION: Prospect(obstacle=None if Kind.FACTORY in owned else Why.NO_FACTORY),
        Action.BUILD: Prospect(obstacle=None if can_build else Why.NOTHING_TO_BUILD),
    }


def _market(table: Table, kind: Kind) -> Prospect:
    return Prospect(
        tile_price(table.mover.numbers, kind, chosen=False),
        None if table.piles.of(kind) else Why.PILE_EMPTY,
        f"buy {kind}" if kind in table.edition.tiles else None,
    )


def _income(table: Table) -> Prospect:
    return Prospect(best_income=max(income_on(table, island) or 0 for island in table.edition.islands.values()))


def _mooring(table: Table) -> Prospect:
    if not table.mover.gondoliers:
        return Prospect(obstacle=Why.NO_GONDOLIER)
    by_colour = zip(SEAT_COLOURS, zip(*table.moorings, strict=True), strict=True)
    prices = [mooring_price(table, colour) for colour, owners in by_colour if None in owners]
    return Prospect(min(prices)) if prices else Prospect(obstacle=Why.NO_MOORING)


def _crew(table: Table) -> Prospect:
    mover = table.mover
    if mover.gondoliers:
        return Prospect()
    return Prospect(mover.numbers.hire_price, None if mover.reserve else Why.NO_RESERVE)
