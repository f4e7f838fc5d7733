"""Describes a position to the expert's network. No feature names a card or an island."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from app.bots.expert.model import Features, time_features
from app.bots.murano.card_features import USUAL_CEILING, cards_of, hand_of
from app.bots.murano.evaluation import Evaluation
from app.bots.murano.forecast import turns_left, turns_to_empty_piles
from app.bots.murano.island_stats import IslandStats
from app.domain.murano.edition import Action, Kind, Numbers
from app.domain.murano.state import Moorings, Table

_GOLD_STEPS = (1, 2, 3, 5, 8, 12, 20, 35)
_MAX_VOYAGE_PRICE = 4
_MAX_TURNS = 50
_BUILDINGS = (Kind.FACTORY, Kind.SHOP, Kind.PALACE, Kind.SPECIAL)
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


_NOTHING_PENDING = Pending()


def describe(evaluations: list[Evaluation], next_seat: int, pending: Pending) -> Features:
    """`pending` belongs to the seat before `next_seat`."""
    table, seats = evaluations[0].table, len(evaluations)
    turns = min(turns_left(table, evaluations[0].weights), _MAX_TURNS)
    shared = time_features(turns / _MAX_TURNS, not turns, seats)
    prices = _voyage_prices(table.edition.ring, frozenset(table.ships))
    waits = [(seat - next_seat) % seats for seat in range(seats)]
    rows = [
        _seat_features(evaluation, wait, prices, pending if wait == seats - 1 else _NOTHING_PENDING) + shared
        for evaluation, wait in zip(evaluations, waits, strict=True)
    ]
    return Features(rows, cards=[cards_of(evaluation) for evaluation in evaluations])


def _seat_features(evaluation: Evaluation, wait: int, prices: tuple[int, ...], pending: Pending) -> list[float]:
    table, player, plan, forecast = evaluation.table, evaluation.player, evaluation.plan, evaluation.forecast
    crew, gold, beads, seats = evaluation.crew, player.gold, player.beads, len(table.players)
    wants, fees, weakest, card_sums = hand_of(evaluation)
    planned, unmoored = sum(map(len, plan.cards)), len(plan.unmoored)
    moored, moored_wealth, free_wealth, income, expected_income, ready_plots = _islands(
        evaluation.island_stats, table.moorings
    )
    room = max(0, moored + crew.in_hand + crew.reserve - planned)
    hires = max(0, unmoored - crew.in_hand)
    # The cards that nobody has drawn are better than those that somebody put back.
    fresh_cards = min(table.character_deck.unseen, 12) / 12
    kinds = [tile.kind for tile, _ in evaluation.held]
    in_hand = [kinds.count(kind) for kind in _BUILDINGS]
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
        *card_sums,
        pending.gain,
        pending.tiles,
        wait / (seats - 1),
        *map(mul, wants, stocks),
        *[min(gold, step) for step in _GOLD_STEPS],
        min(0, gold - fees - hires * crew.hire_price),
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
        expected_income,
        min(income, 4),
        min(income, 8),
        min(expected_income, 7),
        min(gold + income, 8),
        min(gold + 2 * income, 20),
        min(len(kinds), ready_plots),
        moored_wealth,
        min(room, 2) * free_wealth,
        min(room, 2) * fresh_cards,
        *[change * forecast.income_factor for change in _privileges(player.numbers, table.edition.numbers)],
        *[toll * is_next for toll in tolls],
        sum(tolls) * (not is_next),
        is_next * sum([price > gold for price in prices]),
        pending.gold,
        pending.recruits,
        pending.recruits * plan.next_character_gain,
        pending.recruits * min(room, 1),
        pending.recruits * max(0, USUAL_CEILING - weakest),
        pending.recruits * (player.character_count + 1) / (2 + gold),
        pending.recruits * fresh_cards,
        pending.recruits * (free_wealth if room else moored_wealth / max(1, moored)),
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


class _Islands(NamedTuple):
    moored: int
    # An island's wealth is how much lies on it for a card to count, from 0 to 2. These are the sum over the seat's
    # gondoliers, and the highest of an island with a free mooring.
    moored_wealth: float
    free_wealth: float
    income: int
    expected_income: float
    ready_plots: int


@lru_cache(maxsize=512)
def _islands(island_stats: tuple[IslandStats, ...], moorings: tuple[Moorings, ...]) -> _Islands:
    wealths = [
        min(1.0, each.counts["buildings"] / 7) + min(1.0, each.counts["customers"] / 12) for each in island_stats
    ]
    moored = [owners.count(island_stats[0].seat) for owners in moorings]
    return _Islands(
        sum(moored),
        sum(map(mul, moored, wealths)),
        max([wealth * (None in owners) for wealth, owners in zip(wealths, moorings, strict=True)]),
        max([each.income for each in island_stats]),
        max([each.expected_income for each in island_stats]),
        sum([each.ready_plots for each in island_stats]),
    )


@lru_cache(maxsize=256)
def _privileges(numbers: Numbers, usual: Numbers) -> list[int]:
    return [sum([getattr(numbers, name) - getattr(usual, name) for name in names]) for names in _PRIVILEGES]


@lru_cache(maxsize=1024)
def _voyage_prices(ring: tuple[Action, ...], ships: frozenset[int]) -> tuple[int, ...]:
    """The gold that it usually takes to reach each of the `_QUAYS`: each ship in the way costs more than the last."""
    prices = dict.fromkeys(_QUAYS, _MAX_VOYAGE_PRICE)
    for quay, action in enumerate(ring):
        in_the_way = 0
        while (quay + in_the_way) % len(ring) in ships:
            in_the_way += 1
        prices[action] = min(prices[action], in_the_way * (in_the_way + 1) // 2)
    return tuple(prices.values())
