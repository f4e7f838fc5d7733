"""Estimates a character's final score on an island. It reads the edition's cards and knows none by name."""

from collections.abc import Mapping
from functools import lru_cache
from math import exp, sqrt

from app.bots.murano.forecast import Forecast
from app.bots.murano.island_stats import IslandStats
from app.domain.murano.characters import character_vp
from app.domain.murano.edition import CUSTOMER_COLOURS, Character, Condition

# For each count on a card: how much a player can raise it in a long game, and how much one site can raise it.
_GROWTH_BY_PLOTS = {
    **dict.fromkeys(("factories", "palaces", "shops", "own_buildings", "building_kinds"), (3.0, 1.0)),
    **{f"{colour}_shops": (2.0, 1.0) for colour in CUSTOMER_COLOURS},
    "specials": (2.5, 1.0),
    "crests": (6.0, 2.0),
    "buildings": (6.0, 1.0),
    "rival_buildings": (1.5, 0.3),
}
_GROWTH_BY_STREETS = {
    **{f"{colour}_customers": (7.0, 1.0) for colour in CUSTOMER_COLOURS},
    "customers": (10.0, 1.6),
    "customer_sets": (3.0, 0.5),
    "streets": (6.0, 1.0),
}
_MAX_COUNTS = {"building_kinds": 4, "bead_colours": 3}
# The tiles that must be bought and placed to change a count by one. Counts that are not listed need one tile.
_TILES_PER_UNIT = {"crests": 0.7, "buildings": 0.6, "empty_plots": 0.6, "empty_street_spaces": 0.2, "shop_colours": 1.2}


@lru_cache(maxsize=256)
def counts_beads(card: Character) -> bool:
    return any("bead" in name for name in card.per)


@lru_cache(maxsize=256)
def counts_streets(card: Character) -> bool:
    names = [*card.per, *(term for condition in card.when for term in condition.left + condition.right)]
    return any(name in _GROWTH_BY_STREETS or name == "empty_street_spaces" for name in names)


@lru_cache(maxsize=32768)
def character_value(card: Character, stats: IslandStats, forecast: Forecast, beads: tuple[str, ...] = ()) -> float:
    if card.island not in (None, stats.island.id):
        return 0
    counts = stats.counts
    if counts_beads(card):
        counts = {name: len(set(beads)) if name == "bead_colours" else beads.count(name[:-6]) for name in card.per}
    if not forecast.turns:
        return character_vp(card, counts)
    now = grown = float(card.vp)
    for name, weight in card.per.items():
        now += weight * counts[name]
        grown += weight * min(counts[name] + _possible_growth(name, stats, forecast), _MAX_COUNTS.get(name, 99))
    if card.cap is not None:
        now, grown = min(now, card.cap), min(grown, card.cap)
    expected = now + forecast.weights.growth * (grown - now)
    return expected * _probability_of_conditions(card.when, counts, forecast) if card.when else expected


def _possible_growth(name: str, stats: IslandStats, forecast: Forecast) -> float:
    """Estimates how much the count `name` can still change on this island."""
    if name in forecast.exhausted:
        return 0
    if name in _GROWTH_BY_PLOTS:
        per_game, per_site = _GROWTH_BY_PLOTS[name]
        return min(per_game * forecast.time_left, per_site * stats.counts["empty_plots"])
    if name in _GROWTH_BY_STREETS:
        per_game, per_site = _GROWTH_BY_STREETS[name]
        room = stats.counts["empty_street_spaces"]
        return forecast.weights.street_growth * min(per_game * forecast.time_left, per_site * room)
    if name == "empty_plots":
        return -0.6 * forecast.time_left * stats.counts[name]
    return (
        forecast.weights.bead_growth * forecast.time_left * (2 if name == "bead_colours" else 1)
        if "bead" in name
        else 0
    )


def _probability_of_conditions(
    conditions: tuple[Condition, ...], counts: Mapping[str, int], forecast: Forecast
) -> float:
    """The probability that all conditions hold at the end: missing tiles arrive, and no rival spoils them."""
    weights, chance, fragile = forecast.weights, 1.0, 0.0
    lacking: dict[str, int] = {}

    def total(terms: tuple[str | int, ...]) -> int:
        return sum([term if isinstance(term, int) else counts[term] + lacking.get(term, 0) for term in terms])

    for condition in conditions:
        if condition.comparison == "<=":
            chance *= _probability_within_limit(total(condition.right) - total(condition.left), counts, forecast)
    # Meeting one condition may break another, so the conditions are checked several times over.
    for condition in conditions * len(conditions):
        left, right = condition.left[0], condition.right[0]
        gap = total(condition.right) - total(condition.left)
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
