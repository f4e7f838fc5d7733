"""Forecasts how many turns are left, and what gold and tiles can still achieve in that time."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import exp

from app.bots.murano.weights import Weights
from app.domain.murano.characters import needs_table, wider_counts
from app.domain.murano.counts import HOLDER_COUNTS, MOORING_COUNTS
from app.domain.murano.edition import CUSTOMER_COLOURS, Character, Edition, Kind
from app.domain.murano.state import Piles, Table
from app.domain.murano.turns import EMPTY_PILES_TO_END, piles_that_can_run_out

# The turns left are rounded down to one of these. The forecast is rough anyway, and few values cache well.
_HORIZONS = (0, 1, 2, 3, 4, 6, 8, 11, 15, 21, 30)
_STREETS_PER_TURN = 2.5
# The pace is how much a turn lowers `turns_to_empty_piles`. The estimate starts at the default pace, which counts as
# much as this many observed turns.
_DEFAULT_PACE, _DEFAULT_PACE_TURNS = 0.22, 20
# For each kind of tile, the counts on character cards that it can raise.
_COUNTS_RAISED_BY = {
    Kind.FACTORY: ("factories", "own_factories"),
    Kind.SHOP: ("shops", "own_shops", "shop_colours"),
    Kind.PALACE: ("palaces", "crests"),
    Kind.SPECIAL: ("specials",),
    Kind.STREET: ("streets", "customers", "customer_sets", *(f"{colour}_customers" for colour in CUSTOMER_COLOURS)),
}

_CountsByIsland = tuple[tuple[tuple[str, int], ...], ...]


@dataclass(frozen=True, slots=True, eq=False)
class Forecast:
    weights: Weights
    # The number of turns that the seat has left.
    turns: int
    # The time left, from 0 at the end of the game to 1 when there is time for any plan.
    time_left: float
    # Scales the value of a lasting source of gold or points. It is 1 with twenty turns left.
    income_factor: float
    # The counts that the seat can no longer raise, because the tiles have run out.
    exhausted: frozenset[str]
    # For each island, the counts beyond its own tiles that the edition's cards need. It is empty if none does.
    wider_counts: tuple[Mapping[str, int], ...] = ()

    def gold_value(self, gold: float) -> float:
        """The value of this much gold. Each coin is worth less than the last, and at the end gold only breaks ties."""
        weights = self.weights
        if not self.turns:
            return 0.01 * gold
        full: float = weights.full_purse * self.time_left**weights.late_purse
        return weights.coin * full * (1 - exp(-gold / full)) + 0.01 * gold

    def income_value(self, income: float) -> float:
        return self.weights.income * self.income_factor * income


def forecast_for(table: Table, seat: int, turns: float, weights: Weights) -> Forecast:
    horizon = _HORIZONS[bisect_right(_HORIZONS, turns) - 1]
    return _forecast(weights, horizon, _exhausted(table.piles, table.players[seat].tiles), _wider_counts(table, seat))


def _wider_counts(table: Table, seat: int) -> _CountsByIsland:
    card = _all_wider_needs(table.edition)
    if card is None:
        return ()
    # Counts that no card names are left out, so that fewer forecasts differ.
    unused = frozenset(MOORING_COUNTS + HOLDER_COUNTS) - card.counted
    return tuple(
        tuple(each for each in wider_counts(card, table, island, seat).items() if each[0] not in unused)
        for island in table.edition.islands.values()
    )


@lru_cache(maxsize=64)
def _all_wider_needs(edition: Edition) -> Character | None:
    """Returns one card that counts all that the edition's cards count beyond an island's tiles."""
    cards = list(filter(needs_table, edition.characters.values()))
    if not cards:
        return None
    return replace(
        cards[0],
        per={name: 1 for card in cards for name in card.counted},
        most=tuple({name: None for card in cards for name in card.most}),
        fewest=tuple({name: None for card in cards for name in card.fewest}),
    )


def turns_left(table: Table, weights: Weights) -> float:
    """Estimates each seat's turns after the present one, from how fast the piles have been shrinking."""
    if table.finisher is not None or table.piles.count(()) >= EMPTY_PILES_TO_END:
        return 0
    left = turns_to_empty_piles(table.edition, table.piles)
    done = _turns_at_the_start(table.edition) - left
    pace = (done + _DEFAULT_PACE * _DEFAULT_PACE_TURNS) / (table.turn.number + _DEFAULT_PACE_TURNS)
    return max(1, weights.horizon * left / pace / len(table.players))


@lru_cache(maxsize=64)
def _turns_at_the_start(edition: Edition) -> float:
    return turns_to_empty_piles(edition, Piles(*edition.piles.values()))


@lru_cache(maxsize=512)
def turns_to_empty_piles(edition: Edition, piles: Piles) -> float:
    """The fewest turns, counting all seats, in which enough piles could be emptied to end the game."""
    turns = [*map(len, piles[:-1]), len(piles.street) / _STREETS_PER_TURN]
    if len(finite := piles_that_can_run_out(edition)) < len(piles):
        turns = [each for kind, each in zip(Kind, turns, strict=True) if kind in finite]
    return sum(sorted(turns)[:EMPTY_PILES_TO_END])


@lru_cache(maxsize=256)
def _forecast(weights: Weights, turns: int, exhausted: frozenset[str], wider: _CountsByIsland) -> Forecast:
    return Forecast(
        weights, turns, min(1, turns / weights.plenty_of_turns), turns / 20, exhausted, tuple(map(dict, wider))
    )


@lru_cache(maxsize=256)
def _exhausted(piles: Piles, in_hand: tuple[str, ...]) -> frozenset[str]:
    names = [f"{colour}_shops" for colour in CUSTOMER_COLOURS if f"shop-{colour}" not in piles.shop + in_hand]
    for (kind, counts), pile in zip(_COUNTS_RAISED_BY.items(), piles, strict=True):
        if not pile and not any(tile.startswith(kind) for tile in in_hand):
            names += counts
    return frozenset(names)
