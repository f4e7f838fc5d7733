"""A record's game at any move, without keeping the state after every move."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from app.domain.catalogue import game_for
from app.domain.chance import ReplayedChance
from app.domain.game_session import GameSession
from app.domain.log_entries import Moves
from app.domain.log_replay import apply_entry
from app.domain.record import Record
from app.domain.table_status import TableStatus

MOVES_PER_CHECKPOINT = 40


@dataclass(frozen=True, eq=False)
class CheckpointedGame:
    record: Record
    # As `checkpoints_of` yields them.
    checkpoints: tuple[GameSession, ...]

    def after(self, move: int) -> GameSession:
        index, moves = move // MOVES_PER_CHECKPOINT, self.record.moves
        entries = map(self.record.log_entry, moves[index * MOVES_PER_CHECKPOINT : move])
        session = reduce(_play, entries, self.checkpoints[index])
        if move == len(moves) and self.record.adjudicated:
            session = session._replace(match=session.match.stopped(), table_status=TableStatus(adjudicated=True))
        if move == len(moves) and self.record.left_to_bot and session.match.finished:
            return session._replace(table_status=session.table_status._replace(away=self.record.left_to_bot))
        return session


def checkpoints_of(record: Record) -> Iterator[GameSession]:
    """Yields the session at the set-up, and after every `MOVES_PER_CHECKPOINT` moves."""
    session, _ = GameSession.start(game_for(record.setup), record.setup, ReplayedChance(record.setup_draws))
    yield session
    for number, played in enumerate(record.moves, 1):
        session = _play(session, record.log_entry(played))
        if number % MOVES_PER_CHECKPOINT == 0:
            yield session


def _play(session: GameSession, entry: Moves) -> GameSession:
    # An undo point would keep every earlier state of the turn in memory.
    return apply_entry(session, entry)._replace(undo_point=None)
