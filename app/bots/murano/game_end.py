"""Values bringing the end of the game closer. A bot should finish its plans first, but never stall."""

from functools import lru_cache

from app.bots.murano.evaluation import Evaluation
from app.bots.murano.forecast import turns_to_empty_piles
from app.domain.murano.edition import Edition, Kind
from app.domain.murano.state import Piles, Table
from app.domain.murano.turns import EMPTY_PILES_TO_END

# No rule forces the game to end. After this many turns, plus some for each seat, a bot's urge to end it grows every
# turn until it outweighs everything else.
_URGE_STARTS_AFTER_TURNS = 70
_EXTRA_TURNS_PER_SEAT = 20
URGE_PER_TURN = 0.1


def urge_to_end(table: Table) -> float:
    start = _URGE_STARTS_AFTER_TURNS + _EXTRA_TURNS_PER_SEAT * len(table.players)
    return max(0, table.turn.number - start) * URGE_PER_TURN


def ending_gain(evaluation: Evaluation, kind: Kind) -> float:
    """The value to the seat of taking one tile from this pile, for its effect on when the game ends."""
    piles, gain = evaluation.table.piles, 0.0
    pile = piles.of(kind)
    if len(pile) == 1 and piles.count(()) == EMPTY_PILES_TO_END - 1:
        unfinished = evaluation.plan.unmoored_value + sum([value for _, value in evaluation.held])
        gain -= evaluation.weights.ending_early * unfinished
    weights = evaluation.weights
    urge = weights.haste + weights.haste_in_the_lead * evaluation.lead() if evaluation.forecast.turns else 0
    return gain + (urge + urge_to_end(evaluation.table)) * _progress(evaluation.table.edition, piles, kind)


@lru_cache(maxsize=256)
def _progress(edition: Edition, piles: Piles, kind: Kind) -> float:
    after = piles._replace(**{kind: piles.of(kind)[1:]})
    return turns_to_empty_piles(edition, piles) - turns_to_empty_piles(edition, after)


def ends_the_game(table: Table, move: str) -> bool:
    """Whether the move takes the tile that starts the last round. Its buyer gets no turn to build that tile."""
    verb, _, ware = move.partition(" ")
    if verb not in ("buy", "pave") or table.piles.count(()) != EMPTY_PILES_TO_END - 1:
        return False
    return len(table.piles.of(Kind(ware.partition("-")[0] or Kind.STREET))) == 1
