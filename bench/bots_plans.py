"""Opponents for benchmarks. Most favour one way to score, to see if that way dominates.

A plan that beats `normal` may only make up for a weakness of `normal`. So each plan also has a tuned bot.
"""

from dataclasses import replace

from app.bots.murano.planner import Planner
from app.bots.murano.weights import TUNED, Weights

# The points added to the value of the favoured action.
_BONUS = 3.0


class Palaces(Planner):
    def __init__(self) -> None:
        super().__init__(Weights(buying_palace=_BONUS))


class Shops(Planner):
    def __init__(self) -> None:
        super().__init__(Weights(buying_shop=_BONUS))


class Glassworks(Planner):
    def __init__(self) -> None:
        super().__init__(Weights(buying_factory=_BONUS))


class Specials(Planner):
    def __init__(self) -> None:
        super().__init__(Weights(buying_special=_BONUS))


class Characters(Planner):
    def __init__(self) -> None:
        super().__init__(Weights(recruiting=_BONUS))


class Tuned(Planner):
    """Has the weights of `hard`, but does not search. It favours no plan."""

    def __init__(self) -> None:
        super().__init__(TUNED)


class TunedPalaces(Planner):
    def __init__(self) -> None:
        super().__init__(replace(TUNED, buying_palace=TUNED.buying_palace + _BONUS))


class TunedShops(Planner):
    def __init__(self) -> None:
        super().__init__(replace(TUNED, buying_shop=TUNED.buying_shop + _BONUS))


class TunedGlassworks(Planner):
    def __init__(self) -> None:
        super().__init__(replace(TUNED, buying_factory=TUNED.buying_factory + _BONUS))


class TunedSpecials(Planner):
    def __init__(self) -> None:
        super().__init__(replace(TUNED, buying_special=TUNED.buying_special + _BONUS))


class TunedCharacters(Planner):
    def __init__(self) -> None:
        super().__init__(replace(TUNED, recruiting=TUNED.recruiting + _BONUS))


class Unhurried(Planner):
    """Plays like `normal`, without its fixed bonus for a step towards the end. Use it with --no-urge."""

    def __init__(self) -> None:
        super().__init__(Weights(haste=0))


class Leader(Planner):
    """Like `Unhurried`, but cares ten times as much to end a game that it leads, and to prolong one that it trails."""

    def __init__(self) -> None:
        super().__init__(Weights(haste=0, haste_in_the_lead=0.3))
