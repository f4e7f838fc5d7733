"""Estimates what a tile does for rivals' hidden characters, from where the rivals have moored."""

from functools import lru_cache
from math import exp

from app.bots.murano.character_values import character_value, counts_streets
from app.bots.murano.forecast import Forecast
from app.bots.murano.island_stats import IslandStats, stats_for, with_tile
from app.domain.murano.edition import Character, Edition, Kind, Tile
from app.domain.murano.state import Moorings

# A card is ignored if its odds are below this share of the likeliest card's.
_MIN_RELATIVE_ODDS = 0.12


@lru_cache(maxsize=256)
def moored_rivals(island_stats: tuple[IslandStats, ...], moorings: tuple[Moorings, ...]) -> tuple[IslandStats, ...]:
    """One entry for each moored rival gondolier: its island's stats from that rival's side."""
    return tuple(
        stats_for(stats.island, stats.land, owner)
        for stats, owners in zip(island_stats, moorings, strict=True)
        for owner in owners
        if owner is not None and owner != stats.seat
    )


@lru_cache(maxsize=256)
def likely_characters(edition: Edition, rival_stats: IslandStats, forecast: Forecast) -> list[tuple[Character, float]]:
    """The cards that a rival gondolier here may be for, with probabilities. A card that scores more is likelier."""
    odds = {
        card: exp(forecast.weights.suspicion * character_value(card, rival_stats, forecast))
        for card in edition.characters.values()
    }
    total, least = sum(odds.values()), _MIN_RELATIVE_ODDS * max(odds.values())
    return [(card, each / total) for card, each in odds.items() if each >= least]


@lru_cache(maxsize=1024)
def rival_gain(edition: Edition, rival_stats: IslandStats, tile: Tile, builder: int, forecast: Forecast) -> float:
    """The points that one gondolier of that rival is expected to gain by the tile."""
    cards = likely_characters(edition, rival_stats, forecast)
    if tile.kind is Kind.STREET:
        cards = [each for each in cards if counts_streets(each[0])]
    after = with_tile(rival_stats, tile, builder)
    if after is None:
        return 0
    return sum(
        [
            chance * (character_value(card, after, forecast) - character_value(card, rival_stats, forecast))
            for card, chance in cards
        ]
    )
