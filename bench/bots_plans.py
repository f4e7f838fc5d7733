"""Opponents for benchmarks. Each plays like `normal`, but favours one way to score, to see if that way dominates."""

from app.bots.murano.planner import Planner
from app.bots.murano.weights import Weights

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
