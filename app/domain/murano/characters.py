"""Scoring a character card on an island."""

import operator
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from app.domain.murano.edition import CUSTOMER_COLOURS, Character, Condition, Island, Kind
from app.domain.murano.state import Land, Table

_PLURALS = {
    Kind.FACTORY: "factories",
    Kind.SHOP: "shops",
    Kind.PALACE: "palaces",
    Kind.SPECIAL: "specials",
    Kind.STREET: "streets",
}
_COMPARISONS = {"==": operator.eq, "<=": operator.le, ">=": operator.ge}


@lru_cache(maxsize=1024)
def island_counts(island: Island, land: Land, holder: int, beads: tuple[str, ...]) -> Mapping[str, int]:
    """Returns every count that a card can name, for this island and holder. A missing key reads as 0."""
    counts = Counter(f"{colour}_beads" for colour in beads)
    for site, placed in zip(island.sites, land, strict=True):
        if placed is None:
            counts["empty_street_spaces" if site.is_street else "empty_plots"] += 1
            continue
        tile, owner = placed
        counts[_PLURALS[tile.kind]] += 1
        counts["crests"] += tile.crests
        for colour in tile.colours:
            counts[f"{colour}_customers" if site.is_street else f"{colour}_shops"] += 1
        if owner is not None:
            whose = "own" if owner == holder else "rival"
            counts[f"{whose}_{_PLURALS[tile.kind]}"] += 1
            counts[f"{whose}_buildings"] += 1
    buildings = [counts[plural] for kind, plural in _PLURALS.items() if kind is not Kind.STREET]
    customers = [counts[f"{colour}_customers"] for colour in CUSTOMER_COLOURS]
    counts["buildings"], counts["building_kinds"] = sum(buildings), sum(map(bool, buildings))
    counts["customers"], counts["customer_sets"] = sum(customers), min(customers)
    counts["shop_colours"] = sum(bool(counts[f"{colour}_shops"]) for colour in CUSTOMER_COLOURS)
    counts["bead_colours"] = len(set(beads))
    return counts


def worth_by_island(card: Character, table: Table, holder: int) -> tuple[int, ...]:
    beads = table.players[holder].beads
    return tuple(
        character_vp(card, island_counts(island, land, holder, beads)) if card.island in (None, island.id) else 0
        for island, land in zip(table.edition.islands.values(), table.lands, strict=True)
    )


def character_vp(card: Character, counts: Mapping[str, int]) -> int:
    for condition in card.when:
        if not _holds(condition, counts):
            return 0
    total = card.vp
    for name, weight in card.per.items():
        total += weight * counts[name]
    return total if card.cap is None else min(total, card.cap)


def _holds(condition: Condition, counts: Mapping[str, int]) -> bool:
    def total(terms: tuple[str | int, ...]) -> int:
        return sum([term if isinstance(term, int) else counts[term] for term in terms])

    return bool(_COMPARISONS[condition.comparison](total(condition.left), total(condition.right)))
