"""An island as one seat sizes it up, and as it would be with one more tile."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from app.domain.murano.characters import census
from app.domain.murano.edition import Island, Kind, Site, Tile
from app.domain.murano.state import Land, Placed, replaced

# Of one colour, on a street that is yet to be laid, allowing for those that never are.
_CUSTOMERS_TO_COME = 0.2


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    island: Island
    land: Land
    seat: int
    counts: Mapping[str, int]
    # Where the next building and the next street would go. A plot is ready if it has a street.
    plot: Site | None
    ready_plots: int
    street_space: Site | None
    # What the seat's shops here pay now, and what they may come to pay.
    income: int
    promise: float
    # The colours of the shops here: the seat's, and each of its rivals'.
    colours: frozenset[str]
    rival_colours: tuple[str, ...]

    def promise_with(self, tile: Tile) -> float:
        colours, spaces = self.colours, self.counts["empty_street_spaces"]
        if tile.kind is Kind.STREET:
            return self.promise + sum(map(colours.__contains__, tile.colours)) - len(colours) * _CUSTOMERS_TO_COME
        if tile.kind is Kind.SHOP and tile.colours[0] not in colours:
            return self.promise + self.counts[f"{tile.colours[0]}_customers"] + spaces * _CUSTOMERS_TO_COME
        return self.promise


@lru_cache(maxsize=4096)
def ground_of(island: Island, land: Land, seat: int) -> Ground:
    counts = defaultdict(int, census(island, land, seat, ()))
    ready: list[Site] = []
    cut_off: list[Site] = []
    plots_opened: dict[int, int] = {}
    shops = set()
    for site, placed in zip(island.sites, land, strict=True):
        if placed:
            if placed.tile.kind is Kind.SHOP:
                shops.add((placed.tile.colours[0], placed.owner))
        elif site.is_street:
            plots_opened[site.index] = 0
        else:
            (ready if any(map(land.__getitem__, site.streets_beside)) else cut_off).append(site)
    for site in cut_off:
        for index in site.streets_beside:
            plots_opened[index] += 1
    street_space = island.sites[max(plots_opened, key=plots_opened.__getitem__)] if plots_opened else None
    colours = frozenset([colour for colour, owner in shops if owner == seat])
    rival_colours = tuple([colour for colour, owner in shops if owner != seat])
    income = sum([counts[f"{colour}_customers"] for colour in colours])
    promise = income + len(colours) * len(plots_opened) * _CUSTOMERS_TO_COME
    plot = next(iter(ready or cut_off), None)
    return Ground(island, land, seat, counts, plot, len(ready), street_space, income, promise, colours, rival_colours)


@lru_cache(maxsize=8192)
def with_tile(ground: Ground, tile: Tile, builder: int) -> Ground | None:
    """None if there is no room for it. A building need not have its street yet."""
    site = ground.street_space if tile.kind is Kind.STREET else ground.plot
    if site is None:
        return None
    placed = Placed(tile, builder if tile.kind in (Kind.FACTORY, Kind.SHOP) else None)
    return ground_of(ground.island, replaced(ground.land, site.index, placed), ground.seat)
