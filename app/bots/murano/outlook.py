"""How much of the game is left, and what can still be had in it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from math import exp

from app.bots.murano.weights import Weights
from app.domain.murano.edition import CUSTOMER_COLOURS, Kind
from app.domain.murano.state import Piles, Table
from app.domain.murano.turns import EMPTY_PILES_TO_END

# A forecast is rounded down to one of these: it is rough anyway, and what follows from it can then be cached.
_HORIZONS = (0, 1, 2, 3, 4, 6, 8, 11, 15, 21, 30)
_STREETS_A_TURN = 2.5
# The pace expected before any is seen, in turns of work on the piles for each turn played, and how long it is trusted.
_USUAL_PACE, _TURNS_OF_TRUST = 0.22, 20
_COUNTS_FED_BY = {
    Kind.FACTORY: ("factories", "own_factories"),
    Kind.SHOP: ("shops", "own_shops", "shop_colours"),
    Kind.PALACE: ("palaces", "crests"),
    Kind.SPECIAL: ("specials",),
    Kind.STREET: ("streets", "customers", "customer_sets", *(f"{colour}_customers" for colour in CUSTOMER_COLOURS)),
}


@dataclass(frozen=True, slots=True, eq=False)
class Outlook:
    weights: Weights
    # The seat's own turns still to come.
    turns: int
    # From 0 when the game is over, to 1 when there is time for anything.
    time: float
    # How often a lasting source of gold or points will yet pay, against 1 for twenty turns.
    span: float
    # The counts that the seat can no longer raise, for want of tiles.
    exhausted: frozenset[str]

    def purse(self, gold: float) -> float:
        """What so much gold is worth: each coin less than the last, and in the end only a tie-break."""
        weights = self.weights
        if not self.turns:
            return 0.01 * gold
        full: float = weights.full_purse * self.time**weights.late_purse
        return weights.coin * full * (1 - exp(-gold / full)) + 0.01 * gold


def outlook_for(table: Table, seat: int, turns: float, weights: Weights) -> Outlook:
    horizon = _HORIZONS[bisect_right(_HORIZONS, turns) - 1]
    return _outlook(weights, horizon, _exhausted(table.piles, table.players[seat].tiles))


def turns_left(table: Table, weights: Weights) -> float:
    """A forecast of each seat's turns after the present one, from how fast the piles have been shrinking."""
    if table.finisher is not None or table.piles.count(()) >= EMPTY_PILES_TO_END:
        return 0
    left = work_left(table.piles)
    done = work_left(Piles(*table.edition.piles.values())) - left
    pace = (done + _USUAL_PACE * _TURNS_OF_TRUST) / (table.turn.number + _TURNS_OF_TRUST)
    return max(1, weights.horizon * left / pace / len(table.players))


def work_left(piles: Piles) -> float:
    """The fewest turns, of any seats, in which the end could be brought about."""
    turns = [*map(len, piles[:-1]), len(piles.street) / _STREETS_A_TURN]
    return sum(sorted(turns)[:EMPTY_PILES_TO_END])


@lru_cache(maxsize=1024)
def _outlook(weights: Weights, turns: int, exhausted: frozenset[str]) -> Outlook:
    return Outlook(weights, turns, min(1, turns / weights.plenty_of_turns), turns / 20, exhausted)


def _exhausted(piles: Piles, in_hand: tuple[str, ...]) -> frozenset[str]:
    names = [f"{colour}_shops" for colour in CUSTOMER_COLOURS if f"shop-{colour}" not in piles.shop + in_hand]
    for (kind, counts), pile in zip(_COUNTS_FED_BY.items(), piles, strict=True):
        if not pile and not any(tile.startswith(kind) for tile in in_hand):
            names += counts
    return frozenset(names)
