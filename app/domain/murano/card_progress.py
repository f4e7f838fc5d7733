"""How near a player's characters are to scoring: the best island, what is missing there, and what counts."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from app.domain.murano.characters import (
    COMPARISONS,
    character_vp,
    conditions_of,
    counts_for,
    needs_table,
    total,
    unconditional_vp,
    with_counts,
)
from app.domain.murano.counts import BEAD_COUNTS, ISLAND_COUNTS, MOORING_COUNTS, island_counts, sites_in
from app.domain.murano.edition import Character, Condition, Island
from app.domain.murano.scoring import best_assignment
from app.domain.murano.state import Land, Table

# The counts that can go down. A tile is never taken off the board.
_FALLING = frozenset({"empty_plots", "empty_street_spaces", "gold", *BEAD_COUNTS})
# Mending one condition may break another, and some cards' conditions cannot all hold.
_MAX_REPAIRS = 8


class Gap(NamedTuple):
    """How many more of these counts together a card needs, or how many fewer if negative."""

    counts: tuple[str, ...]
    change: int

    @property
    def can_close(self) -> bool:
        return self.change > 0 or not _FALLING.isdisjoint(self.counts)


class Prospect(NamedTuple):
    vp: int
    gaps: tuple[Gap, ...]


class CardProgress(NamedTuple):
    card: Character
    # By island.
    worths: tuple[int, ...]
    # Where a gondolier would score the card if the game ended now.
    scoring: Island | None
    # Where the card is worth most, or else nearest to scoring. An island that has no mooring left comes last.
    best: Island
    # What `island` lacks.
    gaps: tuple[Gap, ...]
    # The sites and moorings of `island` that the card counts.
    places: tuple[str, ...]

    @property
    def island(self) -> Island:
        return self.scoring or self.best


class Outlook(NamedTuple):
    cards: tuple[CardProgress, ...]
    # The seat's VP if the game ended now.
    total: int


@lru_cache(maxsize=64)
def outlook_of(table: Table, seat: int, characters: tuple[str, ...]) -> Outlook:
    player, islands = table.players[seat], tuple(table.edition.islands.values())
    cards = tuple(table.edition.characters[card] for card in characters)
    # One row for each card, and one column for each island.
    prospects = list(zip(*(_prospects_on(cards, table, island, seat) for island in islands), strict=True))
    worths = tuple(tuple([each.vp for each in row]) for row in prospects)
    gondoliers, spare = tuple([each.count(seat) for each in table.moorings]), player.numbers.spare_gondolier_vp
    is_open = tuple([None in each or seat in each for each in table.moorings])
    progress, points = [], player.vp + spare * sum(gondoliers)
    for card, row, vps, place in zip(cards, prospects, worths, best_assignment(worths, gondoliers, spare), strict=True):
        best = _best_island(card, islands, row, is_open, place)
        scoring = None if place is None else islands[place]
        island = scoring or best
        places = places_counted(card, table, island, seat)
        progress.append(CardProgress(card, vps, scoring, best, row[island.index].gaps, places))
        points += 0 if place is None else vps[place] - spare
    return Outlook(tuple(progress), points)


def places_counted(card: Character, table: Table, island: Island, holder: int) -> tuple[str, ...]:
    """The ids of the island's sites and moorings that add to one of the card's counts."""
    sites = _sites_counted(card, island, table.lands[island.index], holder)
    if not needs_table(card):
        return sites
    names = card.counted.intersection(MOORING_COUNTS)
    moorings = (
        f"{island.id}-{colour}"
        for colour, seat in zip(table.edition.mooring_colours, table.moorings[island.index], strict=True)
        if seat is not None
        and any(name == "gondoliers" or name.startswith("own") == (seat == holder) for name in names)
    )
    return (*sites, *moorings)


@lru_cache(maxsize=4096)
def _sites_counted(card: Character, island: Island, land: Land, holder: int) -> tuple[str, ...]:
    names = card.counted.intersection(ISLAND_COUNTS)
    return tuple(sorted({site.id for name in names for site in sites_in(name, island, land, holder)}))


@lru_cache(maxsize=4096)
def _best_island(
    card: Character,
    islands: tuple[Island, ...],
    row: tuple[Prospect, ...],
    is_open: tuple[bool, ...],
    scoring: int | None,
) -> Island:
    def merit(island: Island) -> tuple[bool | int, ...]:
        vp, gaps = row[island.index]
        effort = sum(abs(gap.change) for gap in gaps)
        return is_open[island.index], vp, island.index == scoring, all(gap.can_close for gap in gaps), -effort

    return max((island for island in islands if card.island in (None, island.id)), key=merit)


def _prospects_on(cards: tuple[Character, ...], table: Table, island: Island, holder: int) -> tuple[Prospect, ...]:
    if any(map(needs_table, cards)):
        return tuple(_prospect(card, island, counts_for(card, table, island, holder)) for card in cards)
    return _prospects_on_land(cards, island, table.lands[island.index], holder, table.players[holder].beads)


# A move changes one island at most.
@lru_cache(maxsize=4096)
def _prospects_on_land(
    cards: tuple[Character, ...], island: Island, land: Land, holder: int, beads: tuple[str, ...]
) -> tuple[Prospect, ...]:
    counts = island_counts(island, land, holder, beads)
    return tuple([_prospect(card, island, counts) for card in cards])


def _prospect(card: Character, island: Island, counts: Mapping[str, int]) -> Prospect:
    if card.island not in (None, island.id):
        return Prospect(0, ())
    vp = character_vp(card, counts)
    return Prospect(vp, () if vp > card.otherwise else gaps_of(card, counts))


def gaps_of(card: Character, counts: Mapping[str, int]) -> tuple[Gap, ...]:
    """What must change for the card's conditions to hold, and for it to score its first points."""
    changes: dict[tuple[str, ...], int] = {}
    changed: dict[str, int] = {}
    for _ in range(_MAX_REPAIRS):
        now = with_counts(counts, changed) if changed else counts
        gaps = [gap for gap in (_gap(each, now) for each in conditions_of(card)) if gap][:1]
        if not (gaps := gaps or _first_points(card, now)):
            break
        for names, change in gaps:
            changes[names] = changes.get(names, 0) + change
            changed[names[0]] = now[names[0]] + change
    return tuple(Gap(names, change) for names, change in changes.items() if change)


def _gap(condition: Condition, counts: Mapping[str, int]) -> Gap | None:
    left, right = total(condition.left, counts), total(condition.right, counts)
    if COMPARISONS[condition.comparison](left, right):
        return None
    change = right - left + {"<": -1, ">": 1}.get(condition.comparison, 0)
    # Adding to the right side is possible, where taking from the left one is not.
    if change < 0 and (others := _names(condition.right)):
        return Gap(others, -change)
    return Gap(_names(condition.left), change)


def _names(addends: tuple[str | int, ...]) -> tuple[str, ...]:
    """Leaves out numbers, and the records of other islands."""
    return tuple(addend for addend in addends if isinstance(addend, str) and " " not in addend)


def _first_points(card: Character, counts: Mapping[str, int]) -> list[Gap]:
    if unconditional_vp(card, counts):
        return []
    if name := next((name for name, vp in card.per.items() if vp > 0), None):
        return [Gap((name,), 1)]
    if card.sets:
        return [Gap((name,), needed - counts[name]) for name, needed in card.sets.of if counts[name] < needed]
    return [Gap((card.steps.of,), 1)] if card.steps and counts[card.steps.of] < len(card.steps.vp) else []
