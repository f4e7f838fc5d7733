"""Plans on which island each of a seat's characters will score. The rest of the evaluation builds on this."""

from functools import lru_cache
from operator import mul, sub
from typing import NamedTuple

from app.bots.murano.character_values import character_value, counts_beads
from app.bots.murano.forecast import Forecast
from app.bots.murano.island_stats import IslandStats
from app.domain.murano.edition import Character, Numbers
from app.domain.murano.state import Moorings, Player

# Ends each island's list of mooring prices. It is higher than any card's value, so it is never paid.
NO_MOORING_LEFT = 999


class Crew(NamedTuple):
    """A seat's gondoliers, and what it would cost to moor more of them."""

    # For each island, the gold that each further card there needs, cheapest first. None marks a gondolier that is
    # already moored.
    mooring_prices: tuple[tuple[int | None, ...], ...]
    in_hand: int
    reserve: int
    hire_price: int
    spare_vp: int


class CharacterPlan(NamedTuple):
    value: float
    # For each island, the cards that are to score there.
    cards: tuple[tuple[Character, ...], ...]
    # The islands that still need a gondolier, and the part of `value` that depends on those gondoliers.
    unmoored: tuple[int, ...]
    unmoored_value: float
    # The gain from one more character of average value.
    next_character_gain: float


def crew_of(moorings: tuple[Moorings, ...], seat: int, player: Player) -> Crew:
    numbers = player.numbers
    mooring_prices = _mooring_prices(moorings, seat, numbers)
    return Crew(mooring_prices, player.gondoliers, player.reserve, numbers.hire_price, numbers.spare_gondolier_vp)


@lru_cache(maxsize=256)
def _mooring_prices(moorings: tuple[Moorings, ...], seat: int, numbers: Numbers) -> tuple[tuple[int | None, ...], ...]:
    def prices_on_island(owners: Moorings) -> tuple[int | None, ...]:
        own = owners[seat] is None
        others = (numbers.other_mooring_price,) * (owners.count(None) - own)
        return (None,) * owners.count(seat) + (numbers.own_mooring_price,) * own + others + (NO_MOORING_LEFT,)

    return tuple(map(prices_on_island, moorings))


@lru_cache(maxsize=1024)
def plan_characters(
    cards: tuple[Character, ...],
    island_stats: tuple[IslandStats, ...],
    beads: tuple[str, ...],
    crew: Crew,
    forecast: Forecast,
) -> CharacterPlan:
    """Assigns cards to islands greedily, starting with the card that loses most by its second choice.

    The result is close to the best assignment, and much quicker to find.
    """
    weights, mooring_prices = forecast.weights, crew.mooring_prices
    values = {card: _values(card, island_stats, forecast, beads if counts_beads(card) else ()) for card in cards}
    assigned: list[tuple[Character, ...]] = [()] * len(island_stats)
    prices = [each[0] for each in mooring_prices]
    unmoored: list[int] = []
    value = float(crew.spare_vp * sum([each.count(None) for each in mooring_prices]))
    unmoored_value, weakest = 0.0, weights.new_character

    def chances_and_costs() -> tuple[list[float], list[float]]:
        """For each island, the probability that the next card there gets a gondolier, and the cost in points."""
        hires = max(0, len(unmoored) + 1 - crew.in_hand)
        turns_needed = (len(unmoored) + 1 + hires) * weights.turns_a_mooring
        chance = 0 if hires > crew.reserve else max(0, min(1, 1.2 * forecast.turns / turns_needed - 0.2))
        cost = weights.mooring_turn + (weights.hiring_turn + weights.fee * crew.hire_price if hires else 0)
        chances = [1 if price is None else chance for price in prices]
        return chances, [crew.spare_vp if price is None else cost + weights.fee * price for price in prices]

    while values:
        (chances, costs), urgent = chances_and_costs(), (0.0, 0.0, cards[0], 0)
        for card, by_island in values.items():
            gains = list(map(mul, chances, map(sub, by_island, costs)))
            second, best = sorted(gains)[-2:]
            if (urgency := best - 0.7 * second if second > 0 else best) > urgent[0]:
                urgent = (urgency, best, card, gains.index(best))
        _, gain, card, island = urgent
        if not gain:
            break
        if prices[island] is not None:
            unmoored.append(island)
            unmoored_value += gain
        assigned[island] += (card,)
        prices[island] = mooring_prices[island][len(assigned[island])]
        value += gain
        weakest = min(weakest, values.pop(card)[island])
    # A new card will not suit every island, so the two best islands are averaged.
    *_, second, best = sorted(
        [chance * (weights.new_character - cost) for chance, cost in zip(*chances_and_costs(), strict=True)]
    )
    next_character_gain = max((best + second) / 2, 0.6 * (weights.new_character - weakest))
    return CharacterPlan(value, tuple(assigned), tuple(unmoored), unmoored_value, next_character_gain)


@lru_cache(maxsize=1024)
def _values(
    card: Character, island_stats: tuple[IslandStats, ...], forecast: Forecast, beads: tuple[str, ...]
) -> list[float]:
    return [character_value(card, stats, forecast, beads) for stats in island_stats]
