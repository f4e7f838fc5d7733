"""What a character may be worth on an island by the end. Cards are read from the edition: none is known by name."""

from collections.abc import Mapping
from functools import lru_cache
from math import exp, sqrt

from app.bots.murano.ground import Ground
from app.bots.murano.outlook import Outlook
from app.domain.murano.characters import worth
from app.domain.murano.edition import CUSTOMER_COLOURS, Character, Condition

# For a count: how far a player who wants it can raise it in a long game, and how far one site can.
_BY_PLOTS = {
    **dict.fromkeys(("factories", "palaces", "shops", "own_buildings", "building_kinds"), (3.0, 1.0)),
    **{f"{colour}_shops": (2.0, 1.0) for colour in CUSTOMER_COLOURS},
    "specials": (2.5, 1.0),
    "crests": (6.0, 2.0),
    "buildings": (6.0, 1.0),
    "rival_buildings": (1.5, 0.3),
}
_BY_STREETS = {
    **{f"{colour}_customers": (7.0, 1.0) for colour in CUSTOMER_COLOURS},
    "customers": (10.0, 1.6),
    "customer_sets": (3.0, 0.5),
    "streets": (6.0, 1.0),
}
_CEILINGS = {"building_kinds": 4, "bead_colours": 3}
# In tiles to be bought and placed, for each unit that a condition lacks. Other counts take one.
_EFFORT = {"crests": 0.7, "buildings": 0.6, "empty_plots": 0.6, "empty_street_spaces": 0.2, "shop_colours": 1.2}


@lru_cache(maxsize=256)
def counts_beads(card: Character) -> bool:
    return any("bead" in name for name in card.per)


@lru_cache(maxsize=256)
def counts_streets(card: Character) -> bool:
    names = [*card.per, *(term for condition in card.when for term in condition.left + condition.right)]
    return any(name in _BY_STREETS or name == "empty_street_spaces" for name in names)


@lru_cache(maxsize=32768)
def prospect(card: Character, ground: Ground, outlook: Outlook, beads: tuple[str, ...] = ()) -> float:
    if card.island not in (None, ground.island.id):
        return 0
    counts = ground.counts
    if counts_beads(card):
        counts = {name: len(set(beads)) if name == "bead_colours" else beads.count(name[:-6]) for name in card.per}
    if not outlook.turns:
        return worth(card, counts)
    now = grown = float(card.vp)
    for name, weight in card.per.items():
        now += weight * counts[name]
        grown += weight * min(counts[name] + _reach(name, ground, outlook), _CEILINGS.get(name, 99))
    if card.cap is not None:
        now, grown = min(now, card.cap), min(grown, card.cap)
    hoped = now + outlook.weights.growth * (grown - now)
    return hoped * _chance(card.when, counts, outlook) if card.when else hoped


def _reach(name: str, ground: Ground, outlook: Outlook) -> float:
    if name in outlook.exhausted:
        return 0
    if name in _BY_PLOTS:
        in_a_game, a_site = _BY_PLOTS[name]
        return min(in_a_game * outlook.time, a_site * ground.counts["empty_plots"])
    if name in _BY_STREETS:
        in_a_game, a_site = _BY_STREETS[name]
        room = ground.counts["empty_street_spaces"]
        return outlook.weights.street_growth * min(in_a_game * outlook.time, a_site * room)
    if name == "empty_plots":
        return -0.6 * outlook.time * ground.counts[name]
    return outlook.weights.bead_growth * outlook.time * (2 if name == "bead_colours" else 1) if "bead" in name else 0


def _chance(conditions: tuple[Condition, ...], counts: Mapping[str, int], outlook: Outlook) -> float:
    """That all will hold at the end: what is lacking must come, and nobody may spoil it."""
    weights, chance, fragile = outlook.weights, 1.0, 0.0
    lacking: dict[str, int] = {}

    def total(terms: tuple[str | int, ...]) -> int:
        return sum([term if isinstance(term, int) else counts[term] + lacking.get(term, 0) for term in terms])

    for condition in conditions:
        if condition.comparison == "<=":
            chance *= _stays_within(total(condition.right) - total(condition.left), counts, outlook)
    # Meeting one condition may upset another, so go round until they settle.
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
    if plots > counts["empty_plots"] or not outlook.exhausted.isdisjoint(lacking):
        return 0
    effort = sum([abs(gap) * _EFFORT.get(name, 1) for name, gap in lacking.items()])
    if effort:
        chance *= weights.tile_comes**effort * min(1, outlook.turns / (2 + 2.5 * effort))
    open_plots = min(1, (counts["empty_plots"] - plots) / 3)
    return chance * (1 - weights.spoiling * fragile * open_plots * sqrt(outlook.time))


def _stays_within(slack: int, counts: Mapping[str, int], outlook: Outlook) -> float:
    """That the streets still to be laid bring no more customers than the slack."""
    if slack < 0:
        return 0
    spaces = 0 if "streets" in outlook.exhausted else counts["empty_street_spaces"]
    expected = outlook.weights.crowding * spaces * sqrt(outlook.time)
    term = chance = exp(-expected)
    for arrivals in range(1, slack + 1):
        term *= expected / arrivals
        chance += term
    return chance
