"""Paving streets and placing buildings."""

from dataclasses import dataclass

from app.domain.chance import Chance
from app.domain.errors import IllegalMove
from app.domain.game import Step
from app.domain.murano import decks
from app.domain.murano.edition import Action, Island, Kind, Numbers, Site, Tile
from app.domain.murano.events import Built, DrewSpecials, Laid, Paved, SawCards
from app.domain.murano.move import Move
from app.domain.murano.reasons import MoveReason
from app.domain.murano.state import Land, Phase, Placed, Player, State, Table, replaced, without

_VP_NAMES = {Kind.FACTORY: "factory_vp", Kind.SHOP: "shop_vp", Kind.PALACE: "palace_vp"}


def building_vp(numbers: Numbers, kind: Kind) -> int:
    return getattr(numbers, _VP_NAMES[kind]) if kind in _VP_NAMES else 0


def placed_by(seat: int, tile: Tile) -> Placed:
    """Only glassworks and shops have an owner."""
    return Placed(tile, seat if tile.kind in (Kind.FACTORY, Kind.SHOP) else None)


def free_street_spaces(table: Table) -> list[Site]:
    lands = table.lands
    return [site for site in table.edition.sites.values() if site.is_street and not lands[site.island][site.index]]


def sites_to_pave(table: Table) -> list[Site]:
    islands = table.edition.islands.values()
    return [site for island in islands for site in sites_to_pave_on(island, table.lands[island.index])]


def sites_to_pave_on(island: Island, land: Land) -> list[Site]:
    """Where a street may be laid on the island."""
    free = [site for site in island.sites if site.is_street and not land[site.index]]
    return ([site for site in free if _has_street(land, site)] or free) if island.streets_must_join else free


def ready_plots(table: Table) -> list[Site]:
    lands = table.lands
    return [
        site
        for site in table.edition.sites.values()
        if not site.is_street and not lands[site.island][site.index] and _has_street(lands[site.island], site)
    ]


def legal_builds(table: Table) -> list[str]:
    moves = ["pave"] if Pave().obstacle(table) is None else []
    if table.mover.tiles:
        plots = ready_plots(table)
        moves += [f"build {tile} {plot.id}" for tile in dict.fromkeys(table.mover.tiles) for plot in plots]
    return moves


def legal_layings(table: Table) -> list[str]:
    return [f"lay {site.id}" for site in sites_to_pave(table)]


def draws_cards(table: Table, tile: Tile) -> bool:
    return tile.kind is Kind.SPECIAL and any(table.special_deck)


def phase_after_tile(table: Table) -> Phase:
    return Phase.BUILD if table.turn.tiles_placed < table.mover.numbers.tiles_per_build else Phase.END


def _has_street(land: Land, plot: Site) -> bool:
    return any(map(land.__getitem__, plot.streets_beside))


def _site_obstacle(table: Table, site_id: str, for_street: bool) -> IllegalMove | None:
    site = table.edition.sites.get(site_id)
    if site is None:
        return IllegalMove(MoveReason.UNKNOWN_SITE, text=site_id)
    if site.is_street != for_street:
        return IllegalMove(MoveReason.NOT_A_STREET_SPACE if for_street else MoveReason.NOT_A_PLOT)
    if table.lands[site.island][site.index]:
        return IllegalMove(MoveReason.SITE_TAKEN)
    if not for_street and not _has_street(table.lands[site.island], site):
        return IllegalMove(MoveReason.NO_STREET_BESIDE)
    return None


def _place(table: Table, site_id: str, placed: Placed, mover: Player) -> Table:
    site = table.edition.sites[site_id]
    table = table._replace(
        lands=replaced(table.lands, site.island, replaced(table.lands[site.island], site.index, placed)),
        turn=table.turn._replace(tiles_placed=table.turn.tiles_placed + 1, street=None),
    )
    return table.with_mover(mover, phase_after_tile(table))


@dataclass(frozen=True)
class Pave(Move):
    form = "pave"
    phases = (Phase.ACT, Phase.BUILD)
    action = Action.BUILD

    def obstacle(self, table: Table) -> IllegalMove | None:
        if not table.piles.street:
            return IllegalMove(MoveReason.PILE_EMPTY)
        return None if free_street_spaces(table) else IllegalMove(MoveReason.NO_STREET_SPACE)

    def play(self, state: State, chance: Chance) -> Step[State]:
        table = state.table
        street = table.edition.tiles[chance.choice(table.piles.street)]
        turn = table.turn._replace(phase=Phase.LAY, street=street.id)
        table = table._replace(piles=table.piles.without(street), turn=turn)
        return Step(State(table, state.cards), (Paved(street.id),))


@dataclass(frozen=True)
class Lay(Move):
    form = "lay SITE"
    phases = (Phase.LAY,)
    untimely = MoveReason.NO_STREET_DRAWN

    site: str

    def obstacle(self, table: Table) -> IllegalMove | None:
        if obstacle := _site_obstacle(table, self.site, for_street=True):
            return obstacle
        if table.edition.rulings.streets_go_anywhere or str(self) in legal_layings(table):
            return None
        return IllegalMove(MoveReason.STREET_MUST_JOIN)

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, mover = state.table, state.table.mover
        assert table.turn.street is not None
        street, gold = table.edition.tiles[table.turn.street], mover.numbers.street_gold
        table = _place(table, self.site, Placed(street, None), mover._replace(gold=mover.gold + gold))
        return Step(State(table, state.cards), (Laid(street.id, self.site, gold),))


@dataclass(frozen=True)
class Build(Move):
    form = "build TILE SITE"
    phases = (Phase.ACT, Phase.BUILD)
    action = Action.BUILD

    tile: str
    site: str

    def obstacle(self, table: Table) -> IllegalMove | None:
        if self.tile not in table.mover.tiles:
            return IllegalMove(MoveReason.TILE_NOT_IN_HAND)
        return _site_obstacle(table, self.site, for_street=False)

    def play(self, state: State, chance: Chance) -> Step[State]:
        table, mover = state.table, state.table.mover
        tile = table.edition.tiles[self.tile]
        vp = building_vp(mover.numbers, tile.kind)
        mover = mover._replace(vp=mover.vp + vp, tiles=without(mover.tiles, tile.id))
        table = _place(table, self.site, placed_by(table.turn.seat, tile), mover)
        built = Built(tile.id, self.site, vp)
        if not draws_cards(table, tile):
            return Step(State(table, state.cards), (built,))
        deck, drawn = decks.draw(state.cards.special_deck, mover.numbers.specials_drawn, chance)
        cards = state.cards._replace(special_deck=deck, on_offer=drawn)
        state = decks.with_cards(table.with_mover(mover, Phase.KEEP_SPECIAL), cards)
        return Step(state, (built, DrewSpecials(len(drawn))), secrets=(SawCards(drawn),))
