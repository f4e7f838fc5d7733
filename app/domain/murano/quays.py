"""Previews the action of each quay for the mover, before any ship sails there."""

from collections.abc import Callable
from typing import NamedTuple

from app.domain.errors import IllegalMove
from app.domain.murano.building import free_street_spaces, ready_plots
from app.domain.murano.cards import gold_to_recruit
from app.domain.murano.edition import Action, Kind
from app.domain.murano.gondoliers import mooring_price
from app.domain.murano.income import best_income
from app.domain.murano.market import MARKETS, hand_is_full, tile_price
from app.domain.murano.production import own_factories
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Table


class ActionPreview(NamedTuple):
    # The least gold with which the action can be taken.
    price: int = 0
    # Why the action is impossible, however much gold the mover has.
    obstacle: MoveReason | None = None
    # The action's move, if it involves no choice and can be undone. A page may send it with the sailing.
    only_move: str | None = None
    # The most gold that the action would bring, if that depends on the board.
    best_income: int | None = None

    def refusal(self, gold: int, fare: int = 0) -> IllegalMove | None:
        """Why the action could not be taken after paying the fare."""
        if self.obstacle is not None:
            return IllegalMove(self.obstacle)
        return (
            IllegalMove(MoveReason.NEEDS_GOLD, price=fare + self.price, gold=gold) if fare + self.price > gold else None
        )


def action_previews(table: Table) -> dict[Action, ActionPreview]:
    return {action: action_preview(table, action) for action in (*MARKETS, *_PREVIEWS)}


def action_preview(table: Table, action: Action) -> ActionPreview:
    return _market(table, MARKETS[action]) if action in MARKETS else _PREVIEWS[action](table)


def _recruiting(table: Table) -> ActionPreview:
    return ActionPreview(gold_to_recruit(table), None if any(table.character_deck) else MoveReason.DECK_EMPTY)


def _income(table: Table) -> ActionPreview:
    best = best_income(table, table.turn.seat)
    return ActionPreview(obstacle=MoveReason.NO_SHOP if best is None else None, best_income=best)


def _production(table: Table) -> ActionPreview:
    return ActionPreview(obstacle=None if own_factories(table) else MoveReason.NO_FACTORY)


def _building(table: Table) -> ActionPreview:
    can_build = (table.piles.street and free_street_spaces(table)) or (table.mover.tiles and ready_plots(table))
    return ActionPreview(obstacle=None if can_build else MoveReason.NOTHING_TO_BUILD)


def _market(table: Table, kind: Kind) -> ActionPreview:
    full = MoveReason.HAND_FULL if hand_is_full(table) else None
    return ActionPreview(
        tile_price(table.mover.numbers, kind, chosen=False),
        full if table.piles.of(kind) else MoveReason.PILE_EMPTY,
        f"buy {kind}" if kind in table.edition.tiles else None,
    )


def _mooring(table: Table) -> ActionPreview:
    if not table.mover.gondoliers:
        return ActionPreview(obstacle=MoveReason.NO_GONDOLIER)
    by_colour = zip(table.edition.mooring_colours, zip(*table.moorings, strict=True), strict=True)
    prices = [mooring_price(table, colour) for colour, owners in by_colour if None in owners]
    return ActionPreview(min(prices)) if prices else ActionPreview(obstacle=MoveReason.NO_MOORING)


def _crew(table: Table) -> ActionPreview:
    mover = table.mover
    if mover.gondoliers:
        return ActionPreview()
    return ActionPreview(mover.numbers.hire_price, None if mover.reserve else MoveReason.NO_RESERVE)


_PREVIEWS: dict[Action, Callable[[Table], ActionPreview]] = {
    Action.GOLD: lambda _: ActionPreview(only_move="gold"),
    Action.RECRUIT: _recruiting,
    Action.GONDOLIER: _mooring,
    Action.CREW: _crew,
    Action.INCOME: _income,
    Action.PRODUCTION: _production,
    Action.BUILD: _building,
}
