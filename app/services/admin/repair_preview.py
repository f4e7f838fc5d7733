"""Which repairs a game allows, and what a rewind would do. It tells how many secrets were seen, and never which."""

from collections import Counter
from typing import NamedTuple

from app.domain.history import History, seqs_of_moves
from app.domain.log_entries import Moves, RepairKind
from app.domain.room import Room, Status, User
from app.domain.table_status import PausedBy
from app.services.admin import game_replay, repairs
from app.services.admin.game_replay import ReplayedGame
from app.services.runtime.context import AppContext


class RewindPreview(NamedTuple):
    seq: int
    # The move that the game will stand at, and how many are taken back and brought back.
    move: int
    lost: int
    restored: int
    # By seat: its moves since then that drew, or held or taught it a secret.
    secrets_seen: dict[int, int]
    # The game has been finished or abandoned, which shows everything to everyone.
    all_seen: bool
    ends: bool
    reopens: bool
    # Rows that cannot be replayed, and may have told anyone anything.
    skipped: int


class RepairPreview(NamedTuple):
    room: Room
    seq: int
    possible: list[RepairKind]
    rewind: RewindPreview | None


async def preview(ctx: AppContext, admin: User, room_id: str, rewind_to: int | None = None) -> RepairPreview:
    replayed = await game_replay.load(ctx, room_id)
    repairs.require_not_seated(replayed.room, admin)
    rewind = None if rewind_to is None else _rewind(replayed, rewind_to)
    return RepairPreview(replayed.room, replayed.stored.seq, possible_repairs(replayed), rewind)


def possible_repairs(replayed: ReplayedGame) -> list[RepairKind]:
    session, damaged = replayed.session, replayed.replay.fault is not None
    running = session is not None and not damaged and not session.is_over
    paused = session and session.table_status.paused
    allowed = {
        RepairKind.REWIND: session is not None and replayed.stored.seq > 1,
        RepairKind.RESEAT: running,
        RepairKind.PAUSE: running and paused is not PausedBy.ADMIN,
        RepairKind.RESUME: running and paused is not None,
        RepairKind.EXTEND: running and session is not None and repairs.has_deadline(session),
        RepairKind.ABANDON: running or (damaged and replayed.stored.summary.status is not Status.ABANDONED),
    }
    return [mend for mend, possible in allowed.items() if possible]


def _rewind(replayed: ReplayedGame, seq: int) -> RewindPreview:
    target, (changes, snapshots, _) = replayed.session_at(seq), replayed.replay
    now, then = seqs_of_moves(snapshots[-1].history), seqs_of_moves(target.history)
    standing, kept = set(now), set(then)
    # Also what an undo or an earlier rewind took back: seen is seen.
    later = [
        session for session, change in zip(snapshots[seq:], changes[seq:], strict=True) if isinstance(change, Moves)
    ]
    seen = Counter(seat for session in later for seat in _seats_that_saw_secrets(session.history, session.seq))
    return RewindPreview(
        seq=seq,
        move=len(then),
        lost=sum(row not in kept for row in now),
        restored=sum(row not in standing for row in then),
        secrets_seen=dict(sorted(seen.items())),
        all_seen=not target.is_over and any(session.is_over for session in snapshots),
        ends=target.is_over,
        reopens=replayed.stored.summary.status is not Status.PLAYING and not target.is_over,
        skipped=replayed.stored.seq - len(snapshots),
    )


def _seats_that_saw_secrets(history: History | None, seq: int) -> list[int]:
    seats = []
    while history is not None and history.public.seq == seq:
        if history.played is not None and (history.played.drew or history.private != history.public):
            seats.append(history.played.seat)
        history = history.earlier
    return seats
