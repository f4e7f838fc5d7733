"""What a tile may do to rivals, going by where they have moored."""

from functools import lru_cache
from math import exp

from app.bots.murano.ground import Ground, with_tile
from app.bots.murano.outlook import Outlook
from app.bots.murano.prospects import counts_streets, prospect
from app.domain.murano.edition import Character, Edition, Kind, Tile

# A card this much less likely than the likeliest is not worth the thought.
_NEGLIGIBLE = 0.12


@lru_cache(maxsize=1024)
def suspects(edition: Edition, theirs: Ground, outlook: Outlook) -> list[tuple[Character, float]]:
    """The cards that a gondolier here may be meant for, with their chances: the better a card does, the likelier."""
    odds = {
        card: exp(outlook.weights.suspicion * prospect(card, theirs, outlook)) for card in edition.characters.values()
    }
    total, least = sum(odds.values()), _NEGLIGIBLE * max(odds.values())
    return [(card, each / total) for card, each in odds.items() if each >= least]


@lru_cache(maxsize=8192)
def effect_on(edition: Edition, theirs: Ground, tile: Tile, builder: int, outlook: Outlook) -> float:
    """The points that one gondolier of that rival is expected to gain by the tile."""
    cards = suspects(edition, theirs, outlook)
    if tile.kind is Kind.STREET:
        cards = [each for each in cards if counts_streets(each[0])]
    after = with_tile(theirs, tile, builder)
    if after is None:
        return 0
    return sum([chance * (prospect(card, after, outlook) - prospect(card, theirs, outlook)) for card, chance in cards])
