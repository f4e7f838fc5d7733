"""Describes a position to the expert's network. A card is described by what it would score, never by its name."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from app.bots.expert.model import clock
from app.bots.murano.character_plan import NO_MOORING_LEFT
from app.bots.murano.character_values import character_value, counts_beads
from app.bots.murano.evaluation import Evaluation
from app.bots.murano.forecast import Forecast, turns_left, turns_to_empty_piles
from app.bots.murano.island_stats import IslandStats
from app.domain.murano.characters import conditions_of
from app.domain.murano.edition import Action, Character, Kind, Numbers
from app.domain.murano.state import Table

# The words in the names of the counts that each kind of tile raises, in the order of the piles. Beads come last.
_FAMILIES = (("factor",), ("shop",), ("palace", "crest"), ("specials",), ("street", "customer"), ("bead",))
_BUILDINGS = (0.25, 0.25, 0.25, 0.25, 0.0, 0.0)
# What a card without a cap scores at best, in practice.
_USUAL_CEILING = 18
_GOLD_STEPS = (1, 2, 3, 5, 8, 12, 20, 35)
_MAX_VOYAGE_PRICE = 4
_MAX_TURNS = 50
_QUAYS = (
    *(Action.FACTORY, Action.SHOP, Action.PALACE, Action.SPECIAL, Action.BUILD, Action.PRODUCTION),
    *(Action.RECRUIT, Action.GONDOLIER, Action.CREW, Action.INCOME, Action.GOLD),
)
# The numbers that special cards change, in groups whose changes are added up.
_PRIVILEGES = (
    ("take_gold", "pass_gold"),
    ("ship_discount",),
    ("factory_price", "special_price", "shop_price", "palace_price"),
    ("character_discount",),
    ("characters_drawn",),
    ("own_mooring_price", "other_mooring_price", "hire_price"),
    ("street_gold",),
    ("factory_vp", "shop_vp", "palace_vp"),
    ("income_bonus",),
    ("bead_vp_cost",),
    ("production_vp",),
    ("sale_1",),
)


class Pending(NamedTuple):
    """The rest of a seat's turn, which the table does not show yet."""

    # The points and the gold that rules of thumb expect from it.
    gain: float = 0
    gold: float = 0
    recruits: bool = False
    produces: bool = False
    paves: bool = False
    draws_specials: bool = False
    # The tiles that the seat may still place.
    tiles: int = 0


def describe(evaluations: list[Evaluation], next_seat: int, pending: Pending) -> list[list[float]]:
    """Returns each seat's row. `pending` belongs to the seat before `next_seat`."""
    table, seats = evaluations[0].table, len(evaluations)
    turns = min(turns_left(table, evaluations[0].weights), _MAX_TURNS)
    shared = clock(turns / _MAX_TURNS, not turns, seats)
    prices = _voyage_prices(table.edition.ring, frozenset(table.ships))
    waits = [(seat - next_seat) % seats for seat in range(seats)]
    return [
        _seat_features(evaluation, wait, prices, pending if wait == seats - 1 else Pending()) + shared
        for evaluation, wait in zip(evaluations, waits, strict=True)
    ]


def _seat_features(evaluation: Evaluation, wait: int, prices: tuple[int, ...], pending: Pending) -> list[float]:
    table, player, plan, forecast = evaluation.table, evaluation.player, evaluation.plan, evaluation.forecast
    crew, gold, beads, seats = evaluation.crew, player.gold, player.beads, len(table.players)
    wants, summary, details = _characters(plan.cards, evaluation.island_stats, forecast, beads, crew.mooring_prices)
    planned, unmoored = sum(map(len, plan.cards)), len(plan.unmoored)
    moored = sum([owners.count(evaluation.seat) for owners in table.moorings])
    room = max(0, moored + crew.in_hand + crew.reserve - planned)
    hires = max(0, unmoored - crew.in_hand)
    income = max([stats.income for stats in evaluation.island_stats])
    kinds = [tile.kind for tile, _ in evaluation.held]
    in_hand = [kinds.count(kind) for kind in (Kind.FACTORY, Kind.SHOP, Kind.PALACE, Kind.SPECIAL)]
    stocks = [min(1, (len(pile) + held) / 4) for pile, held in zip(table.piles, [*in_hand, 0], strict=True)]
    factories, turns, is_next = min(evaluation.factories, 3), forecast.turns, wait == 0
    # How much the seat wants each of the `_QUAYS`.
    urges = [
        *[bool(pile) * (1 + want / 6) for pile, want in zip(table.piles[:4], wants, strict=False)],
        min(len(kinds), 3) + bool(table.piles.street) * wants[4] / 6,
        factories * (0.3 + (gold < 6) + wants[5] / 6),
        min(room, 2),
        min(unmoored, 2, crew.in_hand),
        min(hires, 1),
        income / (3 + gold),
        2 / (1 + gold),
    ]
    tolls = list(map(mul, urges, prices))
    return [
        evaluation.total() + pending.gain,
        player.vp,
        plan.value,
        forecast.gold_value(gold),
        min(gold, 5),
        len(kinds),
        sum([value for _, value in evaluation.held]),
        planned,
        unmoored,
        plan.unmoored_value,
        room,
        income,
        factories,
        is_next,
        _has_a_turn(table, evaluation.seat, wait),
        *wants,
        *summary,
        pending.gain,
        pending.tiles,
        wait / (seats - 1),
        *details,
        *map(mul, wants, stocks),
        *[min(gold, step) for step in _GOLD_STEPS],
        min(0, gold - summary[-1] - hires * crew.hire_price),
        *in_hand,
        max(0, len(kinds) - player.numbers.tiles_per_build),
        bool(kinds),
        min(len(beads), 6),
        len(set(beads)),
        max(map(beads.count, beads), default=0),
        player.character_count - planned,
        moored + unmoored - planned,
        crew.in_hand,
        crew.reserve,
        hires,
        min(room, 1),
        min(room, 3),
        plan.next_character_gain,
        max(0, 2 * (unmoored + hires) + len(kinds) / 2 - turns),
        max(0, 3 * room + 2 * unmoored - turns),
        factories > 0,
        factories > 1,
        max([stats.expected_income for stats in evaluation.island_stats]),
        *[change * forecast.income_factor for change in _privileges(player.numbers, table.edition.numbers)],
        *[toll * is_next for toll in tolls],
        sum(tolls) * (not is_next),
        is_next * sum([price > gold for price in prices]),
        pending.gold,
        pending.recruits,
        pending.recruits * plan.next_character_gain,
        pending.recruits * min(room, 1),
        pending.recruits * max(0, _USUAL_CEILING - details[0]),
        pending.recruits * (player.character_count + 1) / (2 + gold),
        pending.produces,
        pending.produces * pending.gain,
        pending.paves,
        pending.paves * pending.gain,
        pending.draws_specials,
        min(pending.tiles, len(kinds)),
    ]


def _has_a_turn(table: Table, seat: int, wait: int) -> bool:
    """Whether the seat will move again. Once a second pile is empty, the seats up to its taker have one more turn."""
    if turns_to_empty_piles(table.edition, table.piles):
        return True
    finisher = table.turn.seat if table.finisher is None else table.finisher
    return wait < (finisher - seat + wait) % len(table.players)


class _Traits(NamedTuple):
    ceiling: int
    # How much of the card's growth depends on each of the `_FAMILIES`.
    shares: tuple[float, ...]
    # 0 for a card without conditions, 1 if more tiles can only help to meet them, and 2 if a tile can spoil them.
    risk: int


@lru_cache(maxsize=1024)
def _traits(card: Character) -> _Traits:
    named = [any(word in name for name in card.counted for word in words) for words in _FAMILIES]
    shares = tuple(each / sum(named) for each in named) if any(named) else _BUILDINGS
    ceiling = card.cap or (
        _USUAL_CEILING if card.per or card.sets else card.vp + max(card.steps.vp if card.steps else [0])
    )
    fragile = card.most or any(
        each.comparison not in (">=", ">") and not str(each.left[0]).startswith("empty") for each in conditions_of(card)
    )
    return _Traits(min(ceiling, _USUAL_CEILING + 4), shares, 2 if fragile else 1 if conditions_of(card) else 0)


@lru_cache(maxsize=64)
def _at_the_end(forecast: Forecast) -> Forecast:
    return Forecast(forecast.weights, 0, 0, 0, frozenset(), forecast.wider_counts)


@lru_cache(maxsize=1024)
def _characters(
    cards_by_island: tuple[tuple[Character, ...], ...],
    island_stats: tuple[IslandStats, ...],
    forecast: Forecast,
    beads: tuple[str, ...],
    mooring_prices: tuple[tuple[int | None, ...], ...],
) -> tuple[list[float], list[float], list[float]]:
    """Sums up the planned characters: the points that they lack from each family, a summary, and the details.

    The summary ends with the gold that the planned moorings cost. The details start with the weakest card's prospects.
    """
    wants, growth, scored = ([0.0] * len(_FAMILIES) for _ in range(3))
    # For each risk: the number of cards, their points now, their expected gain, and the further gain at best.
    by_risk = [0.0] * 12
    fees = unmoored_now = unmoored_lack = cramped = cut_off = shared = uncapped = tied = 0.0
    weakest, at_the_end = float(_USUAL_CEILING), _at_the_end(forecast)
    for cards, stats, prices in zip(cards_by_island, island_stats, mooring_prices, strict=True):
        lacks = [0.0] * len(_FAMILIES)
        for card, price in zip(cards, prices, strict=False):
            ceiling, shares, risk = _traits(card)
            held = beads if counts_beads(card) else ()
            value, now = character_value(card, stats, forecast, held), character_value(card, stats, at_the_end, held)
            lack = max(0, ceiling - now)
            for index, each in enumerate((1, now, value - now, max(0, ceiling - value)), 4 * risk):
                by_risk[index] += each
            for family, share in enumerate(shares):
                if share:
                    shared += min(lacks[family], share * lack)
                    lacks[family] += share * lack
                    wants[family] += share * lack
                    growth[family] += share * (value - now)
                    scored[family] += share
            if price is not None and price != NO_MOORING_LEFT:
                fees, unmoored_now, unmoored_lack = fees + price, unmoored_now + now, unmoored_lack + lack
            uncapped += lack * (card.cap is None and bool(card.per))
            tied += card.island is not None
            weakest = min(weakest, value + (ceiling - value) * forecast.time_left / 2)
        cramped += sum(lacks[:4]) / (1 + stats.counts["empty_plots"]) + lacks[4] / (
            1 + stats.counts["empty_street_spaces"]
        )
        cut_off += sum(lacks[:4]) / (1 + stats.ready_plots)
    summary = [sum(by_risk[1::4]), sum(by_risk[2::4]), sum(by_risk[3::4]), *by_risk[9:], unmoored_now, fees]
    islands = sum(map(bool, cards_by_island))
    details = [
        weakest,
        *by_risk[:9],
        *growth,
        *scored,
        unmoored_lack,
        cramped,
        cut_off,
        shared,
        uncapped,
        tied,
        islands,
    ]
    return wants, summary, details


@lru_cache(maxsize=256)
def _privileges(numbers: Numbers, usual: Numbers) -> list[int]:
    return [sum([getattr(numbers, name) - getattr(usual, name) for name in names]) for names in _PRIVILEGES]


@lru_cache(maxsize=4096)
def _voyage_prices(ring: tuple[Action, ...], ships: frozenset[int]) -> tuple[int, ...]:
    """The gold that it usually takes to reach each of the `_QUAYS`: each ship in the way costs more than the last."""
    prices = dict.fromkeys(_QUAYS, _MAX_VOYAGE_PRICE)
    for quay, action in enumerate(ring):
        in_the_way = 0
        while (quay + in_the_way) % len(ring) in ships:
            in_the_way += 1
        prices[action] = min(prices[action], in_the_way * (in_the_way + 1) // 2)
    return tuple(prices.values())
