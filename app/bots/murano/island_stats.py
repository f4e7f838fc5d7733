"""An island's statistics from one seat's side, now and with one more tile."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from app.domain.murano.building import sites_to_pave_on
from app.domain.murano.counts import island_counts
from app.domain.murano.edition import Edition, Island, Kind, Site, Tile
from app.domain.murano.state import Land, Placed, replaced

# The expected customers of one colour on an empty street space, given that some are never paved.
_EXPECTED_CUSTOMERS = 0.2


@dataclass(frozen=True, slots=True, eq=False)
class IslandStats:
    island: Island
    land: Land
    seat: int
    counts: Mapping[str, int]
    # `plot` and `street_space` are where the next tiles would go. A plot is ready if a street is beside it.
    plot: Site | None
    ready_plots: int
    street_space: Site | None
    # The income of the seat's shops here: now, and as expected once more streets are laid.
    income: int
    expected_income: float
    # The colours of the seat's shops here, and of its rivals' shops (each colour once for each rival).
    colours: frozenset[str]
    rival_colours: tuple[str, ...]

    def expected_income_with(self, tile: Tile) -> float:
        colours, spaces = self.colours, self.counts["empty_street_spaces"]
        if tile.kind is Kind.STREET:
            return (
                self.expected_income + sum(map(colours.__contains__, tile.colours)) - len(colours) * _EXPECTED_CUSTOMERS
            )
        if tile.kind is Kind.SHOP and tile.colours[0] not in colours:
            return self.expected_income + self.counts[f"{tile.colours[0]}_customers"] + spaces * _EXPECTED_CUSTOMERS
        return self.expected_income


@lru_cache(maxsize=1024)
def stats_for(island: Island, land: Land, seat: int) -> IslandStats:
    counts = island_counts(island, land, seat, ())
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
        elif site.streets_beside:
            (ready if any(map(land.__getitem__, site.streets_beside)) else cut_off).append(site)
    for site in cut_off:
        for index in site.streets_beside:
            plots_opened[index] += 1
    allowed = [site.index for site in sites_to_pave_on(island, land)] if island.streets_must_join else plots_opened
    street_space = island.sites[max(allowed, key=plots_opened.__getitem__)] if allowed else None
    colours = frozenset([colour for colour, owner in shops if owner == seat])
    rival_colours = tuple([colour for colour, owner in shops if owner != seat])
    income = sum([counts[f"{colour}_customers"] for colour in colours])
    expected_income = income + len(colours) * len(plots_opened) * _EXPECTED_CUSTOMERS
    plot = next(iter(ready or cut_off), None)
    return IslandStats(
        island, land, seat, counts, plot, len(ready), street_space, income, expected_income, colours, rival_colours
    )


@lru_cache(maxsize=512)
def stats_by_island(edition: Edition, lands: tuple[Land, ...], seat: int) -> tuple[IslandStats, ...]:
    return tuple([stats_for(island, lands[island.index], seat) for island in edition.islands.values()])


@lru_cache(maxsize=1024)
def with_tile(stats: IslandStats, tile: Tile, builder: int) -> IslandStats | None:
    """Returns the stats with the tile added, or None if there is no room. A building may still lack its street."""
    site = stats.street_space if tile.kind is Kind.STREET else stats.plot
    if site is None:
        return None
    placed = Placed(tile, builder if tile.kind in (Kind.FACTORY, Kind.SHOP) else None)
    return stats_for(stats.island, replaced(stats.land, site.index, placed), stats.seat)
