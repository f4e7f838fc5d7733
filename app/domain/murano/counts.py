"""The words of the cards' language: everything that a character can count, and how it is counted."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import cast

from app.domain.murano.edition import BEAD_COLOURS, CUSTOMER_COLOURS, Island, Kind, Site
from app.domain.murano.state import Land, Placed, Table

_PLURALS = {
    Kind.FACTORY: "factories",
    Kind.SHOP: "shops",
    Kind.PALACE: "palaces",
    Kind.SPECIAL: "specials",
    Kind.STREET: "streets",
}
_OWNED = ("factories", "shops", "buildings")
PALACES_BY_CRESTS = {1: "one_crest_palaces", 2: "two_crest_palaces", 3: "three_crest_palaces"}

# What lies on the gondolier's island.
TILE_COUNTS = (
    *_PLURALS.values(),
    *("buildings", "building_kinds", "empty_plots", "empty_street_spaces", "largest_group"),
    *(f"{whose}_{what}" for whose in ("own", "rival", "top_rival") for what in _OWNED),
    *(f"{whose}{colour}_shops" for whose in ("", "own_") for colour in CUSTOMER_COLOURS),
    *("shop_colours", "crests", *PALACES_BY_CRESTS.values(), "customers"),
    *(f"{colour}_customers" for colour in CUSTOMER_COLOURS),
    *("customer_colours", "customer_sets", "commonest_customers", "own_customers", "streets_without_customers"),
)
# Each adjacency count, with the count that it narrows and what must share an edge with those tiles.
ADJACENCY_COUNTS = {
    f"{subject}_beside_{neighbour}": (subject, neighbour)
    for subject in (*_PLURALS.values(), "buildings", "own_buildings", "customers", "crests")
    for neighbour in ("factory", "shop", "palace", "special", "own_building", "water")
}
ISLAND_COUNTS = (*TILE_COUNTS, *ADJACENCY_COUNTS)
BEAD_COUNTS = (*(f"{colour}_beads" for colour in BEAD_COLOURS), "beads", "bead_colours", "bead_sets", "commonest_beads")
MOORING_COUNTS = ("gondoliers", "own_gondoliers", "rival_gondoliers", "top_rival_gondoliers")
HOLDER_COUNTS = ("gold", "characters", "special_cards")
COUNTS = (*ISLAND_COUNTS, *BEAD_COUNTS, *MOORING_COUNTS, *HOLDER_COUNTS)


def _tile_counts(placed: Placed, holder: int) -> Iterator[str]:
    """Yields a count's name once for each unit that this tile adds to it."""
    tile, owner = placed
    yield _PLURALS[tile.kind]
    if tile.kind is Kind.STREET:
        yield from (f"{colour}_customers" for colour in tile.colours)
        yield from ("customers",) * len(tile.colours) or ("streets_without_customers",)
        return
    yield "buildings"
    if tile.crests:
        yield from (PALACES_BY_CRESTS[tile.crests], *("crests",) * tile.crests)
    if owner is not None:
        whose = "own" if owner == holder else "rival"
        yield from (f"{whose}_{_PLURALS[tile.kind]}", f"{whose}_buildings")
        for colour in tile.colours:
            yield f"{colour}_shops"
            if owner == holder:
                yield f"own_{colour}_shops"


@lru_cache(maxsize=1024)
def _names_of(placed: Placed, holder: int) -> tuple[str, ...]:
    return tuple(_tile_counts(placed, holder))


class _IslandCounts(dict[str, int]):
    """Sums over single tiles are counted at once. Any other count is worked out when it is first read."""

    __slots__ = ("_holder", "_island", "_land")

    def __init__(self, island: Island, land: Land, holder: int) -> None:
        self._island, self._land, self._holder = island, land, holder
        names: list[str] = []
        for site, placed in zip(island.sites, land, strict=True):
            if placed is None:
                names.append("empty_street_spaces" if site.is_street else "empty_plots")
            else:
                names += _names_of(placed, holder)
        super().__init__(Counter(names))

    def __missing__(self, name: str) -> int:
        derive = _DERIVED.get(name)
        count = self[name] = derive(self) if derive else 0
        return count

    def by_colour(self, what: str) -> list[int]:
        return [self[f"{colour}_{what}"] for colour in CUSTOMER_COLOURS]

    def top_rival(self, what: str) -> int:
        owners = Counter(
            each.owner
            for each in self._land
            if each and each.owner not in (None, self._holder) and what in _names_of(each, self._holder)
        )
        return max(owners.values(), default=0)

    def beside(self, subject: str, neighbour: str) -> int:
        return sum(
            _names_of(placed, self._holder).count(subject)
            for site, placed in zip(self._island.sites, self._land, strict=True)
            if placed and self._touches(site, neighbour)
        )

    def _touches(self, site: Site, neighbour: str) -> bool:
        if neighbour == "water":
            return len(site.beside) < 4
        tiles = filter(None, map(self._land.__getitem__, site.beside))
        if neighbour == "own_building":
            return any(each.owner == self._holder for each in tiles)
        return any(each.tile.kind == neighbour for each in tiles)

    def largest_group(self) -> list[int]:
        """The indexes of its sites."""
        sites, largest = self._island.sites, list[int]()
        left = {site.index for site in sites if self._land[site.index] and not site.is_street}
        while left:
            group = [left.pop()]
            for index in group:
                found = left.intersection(sites[index].beside)
                left -= found
                group += found
            largest = max(largest, group, key=len)
        return largest

    def sites_in(self, name: str) -> list[Site]:
        sites, land = self._island.sites, self._land
        if name in ADJACENCY_COUNTS:
            subject, neighbour = ADJACENCY_COUNTS[name]
            return [site for site in self.sites_in(subject) if self._touches(site, neighbour)]
        if name == "largest_group":
            return [sites[index] for index in self.largest_group()]
        if name.startswith("empty_"):
            return [site for site in sites if not land[site.index] and site.is_street == ("street" in name)]
        if name.startswith("top_"):
            owned: dict[int | None, list[Site]] = {}
            for site in self.sites_in(name.removeprefix("top_")):
                owned.setdefault(cast(Placed, land[site.index]).owner, []).append(site)
            return max(owned.values(), key=len, default=[])
        names = self._sums_behind(name)
        return [
            site
            for site, placed in zip(sites, land, strict=True)
            if placed and not names.isdisjoint(_names_of(placed, self._holder))
        ]

    def _sums_behind(self, name: str) -> set[str]:
        if name == "commonest_customers":
            return {max((f"{colour}_customers" for colour in CUSTOMER_COLOURS), key=self.__getitem__)}
        if name == "own_customers":
            return {f"{colour}_customers" for colour in CUSTOMER_COLOURS if self[f"own_{colour}_shops"]}
        return {_MADE_FROM.get(name, name)}


_MADE_FROM = {
    "building_kinds": "buildings",
    "shop_colours": "shops",
    "customer_colours": "customers",
    "customer_sets": "customers",
}

_DERIVED: dict[str, Callable[[_IslandCounts], int]] = {
    "building_kinds": lambda counts: sum(bool(counts[name]) for name in _PLURALS.values() if name != "streets"),
    "shop_colours": lambda counts: sum(map(bool, counts.by_colour("shops"))),
    "customer_colours": lambda counts: sum(map(bool, counts.by_colour("customers"))),
    "customer_sets": lambda counts: min(counts.by_colour("customers")),
    "commonest_customers": lambda counts: max(counts.by_colour("customers")),
    "own_customers": lambda counts: sum(
        counts[f"{colour}_customers"] for colour in CUSTOMER_COLOURS if counts[f"own_{colour}_shops"]
    ),
    "largest_group": lambda counts: len(counts.largest_group()),
    **{f"top_rival_{what}": partial(_IslandCounts.top_rival, what=what) for what in _OWNED},
    **{
        name: partial(_IslandCounts.beside, subject=subject, neighbour=neighbour)
        for name, (subject, neighbour) in ADJACENCY_COUNTS.items()
    },
}


@lru_cache(maxsize=1024)
def island_counts(island: Island, land: Land, holder: int, beads: tuple[str, ...]) -> Mapping[str, int]:
    """Returns the island and bead counts for this holder. Read them with `[]`: any other name gives 0."""
    counts = _IslandCounts(island, land, holder)
    if beads:
        counts.update(bead_counts(beads))
    return counts


def sites_in(name: str, island: Island, land: Land, holder: int) -> list[Site]:
    """Returns the sites that add to one of the `ISLAND_COUNTS`."""
    return cast(_IslandCounts, island_counts(island, land, holder, ())).sites_in(name)


@lru_cache(maxsize=1024)
def bead_counts(beads: tuple[str, ...]) -> Mapping[str, int]:
    held = [beads.count(colour) for colour in BEAD_COLOURS]
    return dict(zip(BEAD_COUNTS, (*held, len(beads), sum(map(bool, held)), min(held), max(held)), strict=True))


def table_counts(table: Table, island: Island, holder: int) -> dict[str, int]:
    """Returns the counts of the island's moorings and of what the holder has."""
    player, moored = table.players[holder], Counter(table.moorings[island.index])
    del moored[None]
    own = moored.pop(holder, 0)
    moorings = (own + moored.total(), own, moored.total(), max(moored.values(), default=0))
    held = (player.gold, player.character_count, len(player.specials))
    return dict(zip((*MOORING_COUNTS, *HOLDER_COUNTS), (*moorings, *held), strict=True))
