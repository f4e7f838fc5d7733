"""The value of one more tile on each island, to a seat and to its rivals."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from app.bots.murano.character_values import character_value, counts_streets
from app.bots.murano.forecast import Forecast
from app.bots.murano.island_stats import IslandStats, with_tile
from app.bots.murano.rivals import rival_gain
from app.domain.murano.edition import Character, Edition, Kind, Tile

_NO_ROOM_VALUE = -99.0


class PlacementValues:
    """Few moves change an island or a plan, so many positions share one of these and what it has worked out."""

    __slots__ = ("_best_income", "_cards", "_edition", "_forecast", "_island_stats", "_rivals", "_values")

    def __init__(
        self,
        edition: Edition,
        island_stats: tuple[IslandStats, ...],
        cards: tuple[tuple[Character, ...], ...],
        rivals: tuple[IslandStats, ...],
        forecast: Forecast,
    ) -> None:
        self._edition, self._island_stats, self._cards = edition, island_stats, cards
        self._rivals, self._forecast = rivals, forecast
        self._best_income = max([stats.expected_income for stats in island_stats])
        self._values: dict[Tile, list[float]] = {}

    def of(self, tile: Tile) -> list[float]:
        """For each island, the tile's value to the seat's characters and shops, less its value to rivals."""
        if tile in self._values:
            return self._values[tile]
        forecast, best_income, found = self._forecast, self._best_income, []
        for stats, cards in zip(self._island_stats, self._cards, strict=True):
            value, income = _placement_value(tile, stats, cards, forecast)
            found.append(value + forecast.income_value(income - best_income) if income > best_income else value)
        share, seat = forecast.weights.rivalry / (self._edition.seats - 1), self._island_stats[0].seat
        for stats in self._rivals:
            found[stats.island.index] -= share * rival_gain(self._edition, stats, tile, seat, forecast)
        self._values[tile] = found
        return found


shared_placement_values = lru_cache(maxsize=256)(PlacementValues)


@lru_cache(maxsize=256)
def tile_counts(pile: tuple[str, ...]) -> Mapping[str, int]:
    return Counter(pile)


@lru_cache(maxsize=4096)
def _placement_value(
    tile: Tile, stats: IslandStats, cards: tuple[Character, ...], forecast: Forecast
) -> tuple[float, float]:
    """Returns the tile's value to these cards less its value to rival shops, and the new expected income."""
    weights, value = forecast.weights, 0.0
    if not (stats.street_space if tile.kind is Kind.STREET else stats.plot):
        return _NO_ROOM_VALUE, 0
    if tile.kind is Kind.STREET:
        cards = tuple(filter(counts_streets, cards))
        value -= weights.customer_for_rival * forecast.income_factor * sum(map(stats.rival_colours.count, tile.colours))
    if cards and (after := with_tile(stats, tile, stats.seat)):
        value += sum(
            [character_value(card, after, forecast) - character_value(card, stats, forecast) for card in cards]
        )
    return value, stats.expected_income_with(tile)
