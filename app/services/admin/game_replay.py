"""Replays a stored game up to its first damaged row.

The result holds every secret, so it must not leave the service layer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.domain.catalogue import game_for
from app.domain.errors import Reason, Refusal, translatable
from app.domain.game import Setup
from app.domain.game_session import GameSession
from app.domain.history import seqs_of_moves
from app.domain.log_entries import LogEntry, LogRow
from app.domain.log_replay import replay_log
from app.domain.room import Room, Status
from app.services import errors
from app.services.runtime.context import AppContext
from app.services.tokens import is_id
from app.storage.admin import raw_log
from app.storage.admin.raw_log import RawLog, RawRow
from app.storage.rooms import rooms
from app.time_slices import sliced


class LogReplayReason(Reason):
    NO_SUCH_GAME = translatable("There is no game with the id “{given}”.")
    NO_SUCH_ROW = translatable("There is no row {given} to show; the log runs from 1 to {last}.")
    ROW_UNREADABLE = translatable("It is missing, or cannot be read ({cause}).")


class LogDamage(NamedTuple):
    seq: int
    # The message may quote a secret.
    cause: Refusal


class Replay(NamedTuple):
    # The log entries from row 1 up to any damaged row, and the session after each of them.
    changes: tuple[LogEntry, ...]
    snapshots: tuple[GameSession, ...]
    fault: LogDamage | None


@dataclass(frozen=True)
class ReplayedGame:
    room: Room
    stored: RawLog
    replay: Replay

    @property
    def session(self) -> GameSession | None:
        """The session after the last valid row."""
        return self.replay.snapshots[-1] if self.replay.snapshots else None

    @cached_property
    def move_seqs(self) -> list[int]:
        """The `seq` of each move that has not been undone or rewound."""
        return seqs_of_moves(self.session.history if self.session else None)

    @property
    def is_finished(self) -> bool:
        return self.replay.fault is None and self.session is not None and self.session.match.finished

    def session_at(self, seq: int) -> GameSession:
        if not 1 <= seq <= len(self.replay.snapshots):
            raise errors.NotFound(LogReplayReason.NO_SUCH_ROW, given=seq, last=len(self.replay.snapshots))
        return self.replay.snapshots[seq - 1]


async def load(ctx: AppContext, room_id: str) -> ReplayedGame:
    """Loads and replays a game. It also sets or clears the room's `set_aside` flag, which marks a damaged log."""
    async with ctx.database.read() as connection:
        room = await rooms.load(connection, room_id) if is_id(room_id) else None
        if room is None:
            raise errors.NotFound(LogReplayReason.NO_SUCH_GAME, given=room_id[:40])
        stored = await raw_log.load(connection, room_id)
        if stored.summary.status is not room.status:
            room = await rooms.load(connection, room_id) or room
    started = bool(stored.rows) or stored.summary.status in (Status.PLAYING, Status.FINISHED)
    replay = await _cached_replay(ctx, room, stored.rows) if started else Replay((), (), None)
    if (replay.fault is not None) != stored.set_aside:
        async with ctx.database.write() as connection:
            await raw_log.set_damaged(connection, room_id, replay.fault is not None, stored)
    return ReplayedGame(room, stored, replay)


async def _cached_replay(ctx: AppContext, room: Room, raws: Sequence[RawRow]) -> Replay:
    """The inspector needs the same replay for every step. It is reused only while the stored rows are the same."""
    match ctx.inspections.get(room.id):
        case (cached_raws, Replay() as replay) if cached_raws == raws:
            return replay
    replay = await _replay(room.setup, raws)
    ctx.inspections.put(room.id, (raws, replay), len(raws))
    return replay


async def _replay(setup: Setup, raws: Sequence[RawRow]) -> Replay:
    rows: list[LogRow] = []
    snapshots: list[GameSession] = []
    fault = None
    # Damaged data can make the decoder or the rules raise anything, so every exception counts as damage.
    try:
        async for row in sliced(await raw_log.decode(raws)):
            rows.append(row)
    except Exception as error:
        fault = _damage(len(rows) + 1, error)
    try:
        async for session in sliced(replay_log(game_for(setup), setup, rows)):
            snapshots.append(session)
    except Exception as error:
        fault = _damage(len(snapshots) + 1, error) if rows or fault is None else fault
    return Replay(tuple(row.change for row in rows[: len(snapshots)]), tuple(snapshots), fault)


def _damage(seq: int, error: Exception) -> LogDamage:
    cause = error if isinstance(error, Refusal) else Refusal(LogReplayReason.ROW_UNREADABLE, cause=repr(error)[:120])
    return LogDamage(seq, cause)
