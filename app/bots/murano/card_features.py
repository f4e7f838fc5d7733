"""Describes a seat's planned characters to the expert's network: by what they would score, never by their names."""

from functools import lru_cache
from operator import add, mul
from typing import NamedTuple

from app.bots.murano.character_plan import NO_MOORING_LEFT
from app.bots.murano.character_values import character_value, counts_beads
from app.bots.murano.evaluation import Evaluation
from app.bots.murano.forecast import Forecast
from app.bots.murano.island_stats import IslandStats
from app.domain.murano.characters import conditions_of, total, unconditional_vp
from app.domain.murano.edition import CUSTOMER_COLOURS, Character, Kind
from app.domain.murano.state import Moorings, Piles

# What a card without a cap scores at best, in practice.
USUAL_CEILING = 18
# The most cards of a seat that are described one by one.
MAX_CARDS = 7
# The words in the names of the counts that each kind of tile raises, in the order of the piles. Beads come last.
_FAMILIES = (("factor",), ("shop",), ("palace", "crest"), ("specials",), ("street", "customer"), ("bead",))
_BUILDINGS = (0.25, 0.25, 0.25, 0.25, 0.0, 0.0)
_CARD_FEATURES = 44


class Hand(NamedTuple):
    """The sums over a seat's planned characters."""

    # For each of the `_FAMILIES`, the points that the cards lack.
    wants: list[float]
    # The gold that the planned moorings cost.
    fees: float
    # The prospects of the weakest card.
    weakest: float
    features: list[float]


class _Traits(NamedTuple):
    ceiling: int
    # How much of the card's growth depends on each of the `_FAMILIES`.
    shares: tuple[float, ...]
    # 0 for a card without conditions, 1 if more tiles can only help to meet them, and 2 if a tile can spoil them.
    risk: int


class _Prospects(NamedTuple):
    """One card on one island."""

    now: float
    # What the rules of thumb expect it to score.
    value: float
    # The points below its ceiling, split by the `_FAMILIES`.
    lacks: list[float]
    features: list[float]


def hand_of(evaluation: Evaluation) -> Hand:
    plan, beads, prices = evaluation.plan, evaluation.player.beads, evaluation.crew.mooring_prices
    return _hand(plan.cards, evaluation.island_stats, evaluation.forecast, beads, prices)


def cards_of(evaluation: Evaluation) -> list[float]:
    """The features of `MAX_CARDS` cards in a row, in the order of the plan. An absent card has only zeros."""
    table, player = evaluation.table, evaluation.player
    cards = _cards(evaluation.plan.cards, evaluation.island_stats, evaluation.forecast, player.beads, table.moorings)
    shared, found = [min(evaluation.factories, 3), min(player.gold, 12), len(table.players) - 2], list[float]()
    for card, features in cards:
        found += features
        found += _supply(card, table.piles, player.tiles)
        found += shared
    return found + [0] * (_CARD_FEATURES * (MAX_CARDS - len(cards)))


@lru_cache(maxsize=256)
def _hand(
    cards_by_island: tuple[tuple[Character, ...], ...],
    island_stats: tuple[IslandStats, ...],
    forecast: Forecast,
    beads: tuple[str, ...],
    mooring_prices: tuple[tuple[int | None, ...], ...],
) -> Hand:
    wants, growth, scored = [0.0] * len(_FAMILIES), [0.0] * len(_FAMILIES), [0.0] * len(_FAMILIES)
    # For each risk: the number of cards, their points now, their expected gain, and the further gain at best.
    by_risk = [0.0] * 12
    fees = unmoored_now = unmoored_lack = contested = cramped = cut_off = shared = tied = 0.0
    weakest = float(USUAL_CEILING)
    for cards, stats, prices in zip(cards_by_island, island_stats, mooring_prices, strict=True):
        if not cards:
            continue
        lacks = [0.0] * len(_FAMILIES)
        for card, price in zip(cards, prices, strict=False):
            ceiling, shares, risk = _traits(card)
            now, value, its_lacks, _ = _prospects(card, stats, forecast, beads if counts_beads(card) else ())
            by_risk[4 * risk] += 1
            by_risk[4 * risk + 1] += now
            by_risk[4 * risk + 2] += value - now
            by_risk[4 * risk + 3] += max(0.0, ceiling - value)
            for family, share in enumerate(shares):
                if share:
                    shared += min(lacks[family], its_lacks[family])
                    lacks[family] += its_lacks[family]
                    wants[family] += its_lacks[family]
                    growth[family] += share * (value - now)
                    scored[family] += share
            if price is not None and price != NO_MOORING_LEFT:
                fees, unmoored_now, unmoored_lack = fees + price, unmoored_now + now, unmoored_lack + sum(its_lacks)
                contested += value / (len(prices) - len(cards))
            tied += card.island is not None
            weakest = min(weakest, value + (ceiling - value) * forecast.time_left / 2)
        buildings = sum(lacks[:4])
        cramped += buildings / (1 + stats.counts["empty_plots"]) + lacks[4] / (1 + stats.counts["empty_street_spaces"])
        cut_off += buildings / (1 + stats.ready_plots)
    islands = sum(map(bool, cards_by_island))
    details = [fees, weakest, unmoored_now, unmoored_lack, contested, cramped, cut_off, shared, tied, islands]
    return Hand(wants, fees, weakest, [*wants, *by_risk, *growth, *scored, *details])


@lru_cache(maxsize=256)
def _cards(
    cards_by_island: tuple[tuple[Character, ...], ...],
    island_stats: tuple[IslandStats, ...],
    forecast: Forecast,
    beads: tuple[str, ...],
    moorings: tuple[Moorings, ...],
) -> list[tuple[Character, list[float]]]:
    """Each card with the features that do not depend on the piles."""
    found = []
    for cards, stats, owners in zip(cards_by_island, island_stats, moorings, strict=True):
        if cards:
            found += _cards_on_island(cards, stats, forecast, beads, owners)
    return found[:MAX_CARDS]


@lru_cache(maxsize=512)
def _cards_on_island(
    cards: tuple[Character, ...], stats: IslandStats, forecast: Forecast, beads: tuple[str, ...], owners: Moorings
) -> list[tuple[Character, list[float]]]:
    prospects = [_prospects(card, stats, forecast, beads if counts_beads(card) else ()) for card in cards]
    lacks = [0.0] * len(_FAMILIES)
    for each in prospects:
        lacks = list(map(add, lacks, each.lacks))
    own, found = owners.count(stats.seat), []
    rivals = len(owners) - owners.count(None) - own
    for card, each in zip(cards, prospects, strict=True):
        shares = _traits(card).shares
        # What the seat's other cards here lack: of the same tiles, and of any buildings and streets.
        alike = sum(map(mul, shares, lacks)) - sum(map(mul, shares, each.lacks))
        others = [alike, sum(lacks[:4]) - sum(each.lacks[:4]), lacks[4] - each.lacks[4]]
        found.append((card, [*each.features, *others, min(1, own / len(cards)), rivals]))
    return found


@lru_cache(maxsize=1024)
def _prospects(card: Character, stats: IslandStats, forecast: Forecast, beads: tuple[str, ...]) -> _Prospects:
    (ceiling, shares, risk), counts = _traits(card), stats.counts
    value, now = (
        character_value(card, stats, forecast, beads),
        character_value(card, stats, _at_the_end(forecast), beads),
    )
    lack, missing, slack = max(0.0, ceiling - now), 0, 4
    for condition in card.when:
        margin = total(condition.left, counts) - total(condition.right, counts)
        if condition.comparison == "==":
            margin = -abs(margin)
        elif condition.comparison.startswith("<"):
            margin = -margin
        margin -= condition.comparison in ("<", ">")
        missing, slack = missing + max(0, -margin), min(slack, max(0, margin))
    step = max(card.per.values(), default=0)
    features = [
        *(1, value, now, lack, value - now, now > 0, lack == 0),
        *(
            min(missing, 6),
            slack * (risk == 2),
            min(unconditional_vp(card, counts), 20),
            min(lack / step, 8) if step > 0 else 0,
        ),
        *(min(counts["empty_plots"], 12), min(stats.ready_plots, 6), min(counts["empty_street_spaces"], 10)),
        *(forecast.time_left, forecast.time_left**0.5, forecast.income_factor),
        *_card_traits(card),
    ]
    return _Prospects(now, value, [share * lack for share in shares], features)


@lru_cache(maxsize=256)
def _card_traits(card: Character) -> list[float]:
    _, shares, risk = _traits(card)
    names = " ".join(card.counted)
    return [
        *shares,
        risk == 1,
        risk == 2,
        any(each.comparison == "==" and isinstance(each.right[0], str) for each in card.when),
        card.cap is None and bool(card.per),
        card.island is not None,
        "own_" in names or "rival_" in names,
        "empty_" in names,
        max(-3, min(6, max(card.per.values(), default=0))),
        min(len(card.when), 3),
    ]


@lru_cache(maxsize=1024)
def _supply(card: Character, piles: Piles, in_hand: tuple[str, ...]) -> list[float]:
    """How many of the tiles that the card counts are left in the piles and in the seat's hand."""
    prefixes = _tiles_counted(card)
    left = len([tile for pile in piles[:4] for tile in pile if tile.startswith(prefixes)])
    held = len([tile for tile in in_hand if tile.startswith(prefixes)])
    streets = _traits(card).shares[4] * len(piles.street)
    return [min(left + held, 2), min(left, 8), min(held, 3), min(streets, 15)]


@lru_cache(maxsize=256)
def _tiles_counted(card: Character) -> tuple[str, ...]:
    """How the ids of the buildings that the card counts begin."""
    kinds = [kind.value for kind, share in zip(Kind, _traits(card).shares[:4], strict=False) if share]
    shops = [f"shop-{colour}" for colour in CUSTOMER_COLOURS if any(f"{colour}_shops" in name for name in card.counted)]
    return (*[kind for kind in kinds if kind != Kind.SHOP or not shops], *shops)


@lru_cache(maxsize=256)
def _traits(card: Character) -> _Traits:
    named = [any(word in name for name in card.counted for word in words) for words in _FAMILIES]
    shares = tuple(each / sum(named) for each in named) if any(named) else _BUILDINGS
    ceiling = card.cap or (
        USUAL_CEILING if card.per or card.sets else card.vp + max(card.steps.vp if card.steps else [0])
    )
    fragile = card.most or any(
        each.comparison not in (">=", ">") and not str(each.left[0]).startswith("empty") for each in conditions_of(card)
    )
    return _Traits(min(ceiling, USUAL_CEILING + 4), shares, 2 if fragile else 1 if conditions_of(card) else 0)


@lru_cache(maxsize=64)
def _at_the_end(forecast: Forecast) -> Forecast:
    return Forecast(forecast.weights, 0, 0, 0, frozenset(), forecast.wider_counts)
