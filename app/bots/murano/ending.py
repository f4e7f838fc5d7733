"""Minding the end of the game: not too soon for one's own plans, and never put off for ever."""

from functools import lru_cache

from app.bots.murano.appraisal import Appraisal
from app.bots.murano.outlook import work_left
from app.domain.murano.edition import Kind
from app.domain.murano.state import Piles, Table
from app.domain.murano.turns import EMPTY_PILES_TO_END

# Nothing in the rules forces the end. After so many turns a bot wants it, and more with each turn, until that
# outweighs everything else.
_PATIENCE = 70
_PATIENCE_A_SEAT = 20
_URGE_A_TURN = 0.1


def impatience(table: Table) -> float:
    return max(0, table.turn.number - _PATIENCE - _PATIENCE_A_SEAT * len(table.players)) * _URGE_A_TURN


def ending_gain(mine: Appraisal, kind: Kind) -> float:
    """What it is worth to the seat that this pile gets smaller by one."""
    piles, gain = mine.table.piles, 0.0
    pile = piles.of(kind)
    if len(pile) == 1 and piles.count(()) == EMPTY_PILES_TO_END - 1:
        gain -= mine.weights.ending_early * (mine.postings.at_stake + sum([worth for _, worth in mine.held]))
    weights = mine.weights
    urge = weights.haste + weights.haste_in_the_lead * mine.lead if mine.outlook.turns else 0
    return gain + (urge + impatience(mine.table)) * _progress(piles, kind)


@lru_cache(maxsize=256)
def _progress(piles: Piles, kind: Kind) -> float:
    return work_left(piles) - work_left(piles._replace(**{kind: piles.of(kind)[1:]}))


def ends_the_game(table: Table, move: str) -> bool:
    """Whether it takes the tile that begins the last round. Whoever buys that one has no turn left to build it in."""
    verb, _, ware = move.partition(" ")
    if verb not in ("buy", "pave") or table.piles.count(()) != EMPTY_PILES_TO_END - 1:
        return False
    return len(table.piles.of(Kind(ware.partition("-")[0] or Kind.STREET))) == 1
