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


async def preview(site: AppContext, admin: User, room_id: str, rewind_to: int | None = None) -> RepairPreview:
    dossier = await game_replay.load(site, room_id)
    repairs.require_not_seated(dossier.room, admin)
    rewind = None if rewind_to is None else _rewind(dossier, rewind_to)
    return RepairPreview(dossier.room, dossier.stored.seq, possible_repairs(dossier), rewind)


def possible_repairs(dossier: ReplayedGame) -> list[RepairKind]:
    ledger, damaged = dossier.ledger, dossier.replay.fault is not None
    running = ledger is not None and not damaged and not ledger.is_over
    paused = ledger and ledger.conduct.paused
    allowed = {
        RepairKind.REWIND: ledger is not None and dossier.stored.seq > 1,
        RepairKind.RESEAT: running,
        RepairKind.PAUSE: running and paused is not PausedBy.ADMIN,
        RepairKind.RESUME: running and paused is not None,
        RepairKind.EXTEND: running and ledger is not None and repairs.has_deadline(ledger),
        RepairKind.ABANDON: running or (damaged and dossier.stored.summary.status is not Status.ABANDONED),
    }
    return [mend for mend, possible in allowed.items() if possible]


def _rewind(dossier: ReplayedGame, seq: int) -> RewindPreview:
    target, (changes, ledgers, _) = dossier.ledger_at(seq), dossier.replay
    now, then = seqs_of_moves(ledgers[-1].history), seqs_of_moves(target.history)
    standing, kept = set(now), set(then)
    # Also what an undo or an earlier rewind took back: seen is seen.
    later = [ledger for ledger, change in zip(ledgers[seq:], changes[seq:], strict=True) if isinstance(change, Moves)]
    seen = Counter(seat for ledger in later for seat in _seats_that_saw_secrets(ledger.history, ledger.seq))
    return RewindPreview(
        seq=seq,
        move=len(then),
        lost=sum(row not in kept for row in now),
        restored=sum(row not in standing for row in then),
        secrets_seen=dict(sorted(seen.items())),
        all_seen=not target.is_over and any(ledger.is_over for ledger in ledgers),
        ends=target.is_over,
        reopens=dossier.stored.summary.status is not Status.PLAYING and not target.is_over,
        skipped=dossier.stored.seq - len(ledgers),
    )


def _seats_that_saw_secrets(history: History | None, seq: int) -> list[int]:
    seats = []
    while history is not None and history.public.seq == seq:
        if history.played is not None and (history.played.drew or history.private != history.public):
            seats.append(history.played.seat)
        history = history.earlier
    return seats
