"""Scoring a character card on an island."""

import operator
from collections import ChainMap
from collections.abc import Mapping, MutableMapping
from functools import lru_cache
from typing import cast

from app.domain.murano.counts import HOLDER_COUNTS, MOORING_COUNTS, island_counts, table_counts
from app.domain.murano.edition import Character, Condition, Island
from app.domain.murano.state import Table

MAX_CHARACTER_VP = 100
COMPARISONS = {"==": operator.eq, "<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}


def worth_by_island(card: Character, table: Table, holder: int) -> tuple[int, ...]:
    return tuple(
        character_vp(card, counts_for(card, table, island, holder)) if card.island in (None, island.id) else 0
        for island in table.edition.islands.values()
    )


def counts_for(card: Character, table: Table, island: Island, holder: int) -> Mapping[str, int]:
    """Returns everything that the card counts, for this island and holder."""
    counts = island_counts(island, table.lands[island.index], holder, table.players[holder].beads)
    return with_counts(counts, wider_counts(card, table, island, holder)) if needs_table(card) else counts


def with_counts(counts: Mapping[str, int], more: Mapping[str, int]) -> Mapping[str, int]:
    return ChainMap(cast(MutableMapping[str, int], more), cast(MutableMapping[str, int], counts))


@lru_cache(maxsize=1024)
def needs_table(card: Character) -> bool:
    """Whether the card looks at more than one island's tiles and its holder's beads."""
    return bool(card.most or card.fewest) or not card.counted.isdisjoint(MOORING_COUNTS + HOLDER_COUNTS)


def wider_counts(card: Character, table: Table, island: Island, holder: int) -> dict[str, int]:
    """Returns what the card needs beyond `island_counts`: moorings, holdings, and the other islands' records."""
    counts = table_counts(table, island, holder)
    others = [
        island_counts(other, land, holder, ())
        for other, land in zip(table.edition.islands.values(), table.lands, strict=True)
        if other is not island
    ]
    counts |= {f"most {name}": max(other[name] for other in others) for name in card.most}
    return counts | {f"fewest {name}": min(other[name] for other in others) for name in card.fewest}


@lru_cache(maxsize=1024)
def conditions_of(card: Character) -> tuple[Condition, ...]:
    """The card's `when`, `most` and `fewest`, all as comparisons of the counts that `counts_for` gives."""
    return (
        *card.when,
        *(Condition((name,), ">=", (least,)) for name in card.most for least in (1, f"most {name}")),
        *(Condition((name,), "<=", (f"fewest {name}",)) for name in card.fewest),
    )


def character_vp(card: Character, counts: Mapping[str, int]) -> int:
    for condition in conditions_of(card):
        if not COMPARISONS[condition.comparison](total(condition.left, counts), total(condition.right, counts)):
            return card.otherwise
    return unconditional_vp(card, counts)


def unconditional_vp(card: Character, counts: Mapping[str, int]) -> int:
    """What the card scores if its conditions hold."""
    vp = card.vp
    for name, weight in card.per.items():
        vp += weight * counts[name]
    if card.sets:
        vp += card.sets.vp * min(counts[name] // needed for name, needed in card.sets.of)
    if card.steps and (reached := min(counts[card.steps.of], len(card.steps.vp))):
        vp += card.steps.vp[reached - 1]
    return max(0, min(vp, MAX_CHARACTER_VP if card.cap is None else card.cap))


def total(addends: tuple[str | int, ...], counts: Mapping[str, int]) -> int:
    return sum([addend if isinstance(addend, int) else counts[addend] for addend in addends])
