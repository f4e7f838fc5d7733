"""Estimates a character's final score on an island. It reads the edition's cards and knows none by name."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import filterfalse
from math import exp, sqrt

from app.bots.murano.forecast import Forecast
from app.bots.murano.island_stats import IslandStats
from app.domain.murano.characters import MAX_CHARACTER_VP, character_vp, conditions_of, needs_table, total, with_counts
from app.domain.murano.counts import ADJACENCY_COUNTS, BEAD_COUNTS, ISLAND_COUNTS, PALACES_BY_CRESTS, bead_counts
from app.domain.murano.edition import CUSTOMER_COLOURS, Character, Condition

# For each count on a card: how much a player can raise it in a long game, and how much one site can raise it.
_GROWTH_BY_PLOTS = {
    **dict.fromkeys(("factories", "palaces", "shops", "own_buildings", "building_kinds"), (3.0, 1.0)),
    **{f"{colour}_shops": (2.0, 1.0) for colour in CUSTOMER_COLOURS},
    "specials": (2.5, 1.0),
    "crests": (6.0, 2.0),
    "buildings": (6.0, 1.0),
    **dict.fromkeys(("own_factories", "own_shops", "shop_colours"), (2.0, 1.0)),
    **dict.fromkeys((*PALACES_BY_CRESTS.values(), *(f"own_{each}_shops" for each in CUSTOMER_COLOURS)), (1.5, 1.0)),
    "largest_group": (3.0, 0.7),
    **dict.fromkeys(("rival_buildings", "top_rival_buildings"), (1.5, 0.3)),
    **{f"{whose}_{what}": (0.8, 0.2) for whose in ("rival", "top_rival") for what in ("factories", "shops")},
}
_GROWTH_BY_STREETS = {
    **{f"{colour}_customers": (7.0, 1.0) for colour in CUSTOMER_COLOURS},
    "customers": (10.0, 1.6),
    "customer_sets": (3.0, 0.5),
    "streets": (6.0, 1.0),
    "commonest_customers": (7.0, 1.0),
    "own_customers": (5.0, 0.8),
    "customer_colours": (3.0, 1.0),
    "streets_without_customers": (2.0, 0.3),
}
_GROWTH_OF_THE_REST = {
    **dict.fromkeys(("own_gondoliers", "rival_gondoliers", "top_rival_gondoliers"), 0.7),
    "gondoliers": 1.4,
    "gold": 5.0,
    "characters": 4.0,
    "special_cards": 2.0,
}
_BEAD_GROWTH = {"bead_colours": 2, "beads": 3, "bead_sets": 0.6}
# The share of new tiles that have the neighbour which an adjacency count asks for.
_SHARE_BESIDE = 0.4
_RAISED_BY_A_BUILDING = {name for name in _GROWTH_BY_PLOTS if "rival" not in name}
_MAX_COUNTS = {"building_kinds": 4, "bead_colours": 3, "shop_colours": 3, "customer_colours": 3}
# The tiles that must be bought and placed to change a count by one. Counts that are not listed need one tile.
_TILES_PER_UNIT = {"crests": 0.7, "buildings": 0.6, "empty_plots": 0.6, "empty_street_spaces": 0.2, "shop_colours": 1.2}


@lru_cache(maxsize=256)
def counts_beads(card: Character) -> bool:
    return not card.counted.isdisjoint(BEAD_COUNTS)


@lru_cache(maxsize=256)
def counts_streets(card: Character) -> bool:
    return any("street" in name or "customer" in name for name in card.counted)


@lru_cache(maxsize=4096)
def character_value(card: Character, stats: IslandStats, forecast: Forecast, beads: tuple[str, ...] = ()) -> float:
    if card.island not in (None, stats.island.id):
        return 0
    counts = stats.counts
    if counts_beads(card):
        counts = with_counts(counts, bead_counts(beads))
    if forecast.wider_counts and needs_table(card):
        wider = dict(forecast.wider_counts[stats.island.index])
        # A card scores only with a gondolier of its holder's there.
        wider |= {name: 1 for name in ("own_gondoliers", "gondoliers", "characters") if wider.get(name) == 0}
        counts = with_counts(counts, wider)
    return _value(card, tuple(map(counts.__getitem__, _counts_read(card))), forecast)


@lru_cache(maxsize=256)
def _counts_read(card: Character) -> tuple[str, ...]:
    compared = [term for each in conditions_of(card) for term in each.left + each.right if isinstance(term, str)]
    return tuple(card.counted.union(compared, ("empty_plots", "empty_street_spaces")))


@lru_cache(maxsize=4096)
def _value(card: Character, read: tuple[int, ...], forecast: Forecast) -> float:
    """Most tiles change none of the counts that a card reads, so this cache is hit far more often than its caller's."""
    counts = dict(zip(_counts_read(card), read, strict=True))
    if not forecast.turns:
        return character_vp(card, counts)
    expected = _expected_points(card, counts, forecast)
    by_tiles, others = _conditions_by_method(card)
    chance = _probability_of_conditions(by_tiles, counts, forecast) if by_tiles else 1
    for condition in others:
        chance *= _probability_by_margin(condition, counts, forecast)
    return expected * chance + card.otherwise * (1 - chance)


def _expected_points(card: Character, counts: Mapping[str, int], forecast: Forecast) -> float:
    def grown_count(name: str) -> float:
        return min(counts[name] + _possible_growth(name, counts, forecast), _MAX_COUNTS.get(name, 99))

    now = grown = float(card.vp)
    for name, weight in card.per.items():
        now += weight * counts[name]
        # The holder does not work to raise a count that costs points, but rivals raise it a little.
        grown += weight * (grown_count(name) if weight > 0 else 0.7 * counts[name] + 0.3 * grown_count(name))
    if card.sets:
        now += card.sets.vp * min([counts[name] // needed for name, needed in card.sets.of])
        # A part of a set counts too, so that each tile towards the next set has a value.
        parts = [grown_count(name) / needed for name, needed in card.sets.of]
        grown += card.sets.vp * min(0.5 * (min(parts) + sum(parts) / len(parts)), min(parts) + 0.5)
    if card.steps:
        now += _between_steps(card.steps.vp, counts[card.steps.of])
        grown += _between_steps(card.steps.vp, grown_count(card.steps.of))
    cap = MAX_CHARACTER_VP if card.cap is None else card.cap
    now, grown = max(0, min(now, cap)), max(0, min(grown, cap))
    return now + forecast.weights.growth * (grown - now)


def _between_steps(steps: tuple[int, ...], count: float) -> float:
    if count >= len(steps):
        return steps[-1]
    below, above = (0, *steps)[int(count) : int(count) + 2]
    return below + count % 1 * (above - below)


@lru_cache(maxsize=256)
def _conditions_by_method(card: Character) -> tuple[tuple[Condition, ...], tuple[Condition, ...]]:
    """Splits the conditions into those whose missing tiles can be listed, and the rest."""

    def by_tiles(condition: Condition) -> bool:
        left, comparison, (right, *more) = condition.left, condition.comparison, condition.right
        if comparison == "<=":
            return isinstance(right, int) and len(left) > 1 and all(name in _GROWTH_BY_STREETS for name in left)
        if comparison not in ("==", ">=") or more or len(left) > 1:
            return False
        if isinstance(right, str):
            return comparison == "==" and {left[0], right} <= _RAISED_BY_A_BUILDING
        if comparison == "==" and right == 0:
            return left[0] in ISLAND_COUNTS
        return left[0] in _RAISED_BY_A_BUILDING

    conditions = conditions_of(card)
    return tuple(filter(by_tiles, conditions)), tuple(filterfalse(by_tiles, conditions))


def _probability_by_margin(condition: Condition, counts: Mapping[str, int], forecast: Forecast) -> float:
    """The probability that any comparison holds at the end, from its margin and from how far its counts can move."""
    higher, lower = condition.left, condition.right
    margin = total(higher, counts) - total(lower, counts)
    if condition.comparison.startswith("<") or (condition.comparison == "==" and margin > 0):
        higher, lower, margin = lower, higher, -margin
    margin -= condition.comparison in ("<", ">")
    rises = [_possible_growth(name, counts, forecast) for name in higher if isinstance(name, str)]
    rises += [-_possible_growth(name, counts, forecast) for name in lower if isinstance(name, str)]
    helping, harming = sum([each for each in rises if each > 0]), -sum([each for each in rises if each < 0])
    if condition.comparison == "==":
        harming += helping
    kept = 1 - forecast.weights.spoiling * harming / (harming + 1 + 2 * max(0, margin))
    if margin >= 0:
        return kept
    return kept * forecast.weights.tile_comes * exp(1.5 * margin / helping) if helping else 0


def _possible_growth(name: str, counts: Mapping[str, int], forecast: Forecast) -> float:
    """Estimates how much the count `name` can still change on this island."""
    if name in forecast.exhausted:
        return 0
    if name in _GROWTH_BY_PLOTS:
        per_game, per_site = _GROWTH_BY_PLOTS[name]
        return min(per_game * forecast.time_left, per_site * counts["empty_plots"])
    if name in _GROWTH_BY_STREETS:
        per_game, per_site = _GROWTH_BY_STREETS[name]
        room = counts["empty_street_spaces"]
        return forecast.weights.street_growth * min(per_game * forecast.time_left, per_site * room)
    if name == "empty_plots":
        return -0.6 * forecast.time_left * counts[name]
    if name == "empty_street_spaces":
        return -min(_possible_growth("streets", counts, forecast), counts[name])
    if name in BEAD_COUNTS:
        return forecast.weights.bead_growth * forecast.time_left * _BEAD_GROWTH.get(name, 1)
    if name in ADJACENCY_COUNTS:
        return _SHARE_BESIDE * _possible_growth(ADJACENCY_COUNTS[name][0], counts, forecast)
    if name.startswith("most "):
        # Some other island is likely to grow at least half as much as this one could.
        return 0.5 * max(0, _possible_growth(name.removeprefix("most "), counts, forecast))
    return _GROWTH_OF_THE_REST.get(name, 0) * forecast.time_left


def _probability_of_conditions(
    conditions: tuple[Condition, ...], counts: Mapping[str, int], forecast: Forecast
) -> float:
    """The probability that all conditions hold at the end: missing tiles arrive, and no rival spoils them."""
    weights, chance, fragile = forecast.weights, 1.0, 0.0
    lacking: dict[str, int] = {}

    def planned(terms: tuple[str | int, ...]) -> int:
        return sum([term if isinstance(term, int) else counts[term] + lacking.get(term, 0) for term in terms])

    for condition in conditions:
        if condition.comparison == "<=":
            chance *= _probability_within_limit(planned(condition.right) - planned(condition.left), counts, forecast)
    # Meeting one condition may break another, so the conditions are checked several times over.
    for condition in conditions * len(conditions):
        left, right = condition.left[0], condition.right[0]
        gap = planned(condition.right) - planned(condition.left)
        if condition.comparison == "==" and not str(left).startswith("empty"):
            fragile = 1.0 if isinstance(right, str) else 0.0 if right else 0.7
        if gap > 0 and condition.comparison != "<=":
            lacking[str(left)] = lacking.get(str(left), 0) + gap
        elif gap < 0 and condition.comparison == "==":
            if isinstance(right, int) and not str(left).startswith("empty"):
                return 0
            name = right if isinstance(right, str) else str(left)
            lacking[name] = lacking.get(name, 0) + (-gap if isinstance(right, str) else gap)
        if condition.comparison == "==" and right == 0 and not str(left).startswith("empty"):
            fragile = 0.7
    plots = sum([(gap + 2) // 3 if name == "crests" else gap for name, gap in lacking.items() if gap > 0])
    if plots > counts["empty_plots"] or not forecast.exhausted.isdisjoint(lacking):
        return 0
    effort = sum([abs(gap) * _TILES_PER_UNIT.get(name, 1) for name, gap in lacking.items()])
    if effort:
        chance *= weights.tile_comes**effort * min(1, forecast.turns / (2 + 2.5 * effort))
    open_plots = min(1, (counts["empty_plots"] - plots) / 3)
    return chance * (1 - weights.spoiling * fragile * open_plots * sqrt(forecast.time_left))


def _probability_within_limit(slack: int, counts: Mapping[str, int], forecast: Forecast) -> float:
    """The probability that future streets bring at most `slack` customers, by a Poisson distribution."""
    if slack < 0:
        return 0
    spaces = 0 if "streets" in forecast.exhausted else counts["empty_street_spaces"]
    expected = forecast.weights.crowding * spaces * sqrt(forecast.time_left)
    term = chance = exp(-expected)
    for arrivals in range(1, slack + 1):
        term *= expected / arrivals
        chance += term
    return chance
