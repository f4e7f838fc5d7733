"""Buying building tiles."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano.building import free_street_spaces, ready_plots
from app.domain.murano.edition import Action, Edition, Kind, Numbers
from app.domain.murano.events import Bought
from app.domain.murano.move import Move, allowed, unaffordable
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Phase, State, Table

MARKETS = {
    Action.FACTORY: Kind.FACTORY,
    Action.SHOP: Kind.SHOP,
    Action.PALACE: Kind.PALACE,
    Action.SPECIAL: Kind.SPECIAL,
}


def wares(edition: Edition, kind: Kind) -> list[str]:
    """Lists the words that can follow `buy` at a market: the pile, then each tile that can be chosen from it."""
    return list(dict.fromkeys((kind.value, *edition.piles[kind])))


def tile_price(numbers: Numbers, kind: Kind, chosen: bool) -> int:
    match kind:
        case Kind.SHOP:
            return numbers.shop_choice_price if chosen else numbers.shop_price
        case Kind.PALACE:
            return numbers.palace_choice_price if chosen else numbers.palace_price
        case Kind.FACTORY:
            return numbers.factory_price
        case _:
            return numbers.special_price


def hand_is_full(table: Table) -> bool:
    """The limit lapses when nothing more can be built, or the piles could never run out."""
    if not 0 < table.edition.rulings.tile_limit <= len(table.mover.tiles):
        return False
    return bool(ready_plots(table) or (table.piles.street and free_street_spaces(table)))


def legal_purchases(table: Table) -> list[str]:
    kind = MARKETS[table.edition.ring[table.turn.sailed[-1]]]
    return allowed(table, map(Buy, wares(table.edition, kind)))


@dataclass(frozen=True)
class Buy(Move):
    form = "buy TILE"

    ware: str

    @property
    def kind(self) -> Kind:
        return Kind(self.ware.partition("-")[0])

    @property
    def chosen(self) -> bool:
        return "-" in self.ware

    def price(self, table: Table) -> int:
        return tile_price(table.mover.numbers, self.kind, self.chosen)

    def obstacle(self, table: Table) -> IllegalMove | None:
        tile = table.edition.tiles.get(self.ware)
        if (tile.kind if tile else self.ware) not in MARKETS.values():
            return IllegalMove(MoveReason.UNKNOWN_TILE, text=self.ware)
        if table.action is not Action(self.kind):
            return IllegalMove(MoveReason.WRONG_QUAY)
        pile = table.piles.of(self.kind)
        if not pile:
            return IllegalMove(MoveReason.PILE_EMPTY)
        if tile and tile.id not in pile:
            return IllegalMove(MoveReason.NONE_OF_THAT_TILE)
        if hand_is_full(table):
            return IllegalMove(MoveReason.HAND_FULL)
        return unaffordable(table.mover, self.price(table))

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, mover = state.table, state.table.mover
        tiles, price = table.edition.tiles, self.price(table)
        tile = tiles.get(self.ware) or tiles[chance.choice(table.piles.of(self.kind))]
        mover = mover._replace(gold=mover.gold - price, tiles=(*mover.tiles, tile.id))
        table = table.with_mover(mover, Phase.END)._replace(piles=table.piles.without(tile))
        return Step(State(table, state.cards), (Bought(tile.id, price),))
