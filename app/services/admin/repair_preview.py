"""Lists a game's possible repairs and previews a rewind. A preview counts seen secrets but reveals none."""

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
    # The move number after the rewind, and how many moves the rewind removes and restores.
    move: int
    lost: int
    restored: int
    # For each seat, the number of its later moves that drew at random or involved a secret.
    secrets_seen: dict[int, int]
    # The game was finished or abandoned at some point, which revealed all secrets.
    all_seen: bool
    ends: bool
    reopens: bool
    # The number of rows that cannot be replayed. What they revealed is unknown.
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
    return [kind for kind, possible in allowed.items() if possible]


def _rewind(replayed: ReplayedGame, seq: int) -> RewindPreview:
    target, (changes, snapshots, _) = replayed.session_at(seq), replayed.replay
    now, then = seqs_of_moves(snapshots[-1].history), seqs_of_moves(target.history)
    move_seqs, kept = set(now), set(then)
    # Include moves that were undone or rewound, because the players have still seen their secrets.
    later = [
        session for session, change in zip(snapshots[seq:], changes[seq:], strict=True) if isinstance(change, Moves)
    ]
    seen = Counter(seat for session in later for seat in _seats_that_saw_secrets(session.history, session.seq))
    return RewindPreview(
        seq=seq,
        move=len(then),
        lost=sum(row not in kept for row in now),
        restored=sum(row not in move_seqs for row in then),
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
