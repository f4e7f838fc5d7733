"""The inspector's list of log rows: what each row contains, and whether it was undone or rewound."""

from collections.abc import Collection
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from app.domain.history import History, HistoryEntry, all_moves, seqs_of_moves
from app.domain.log_entries import LogEntry, Moves, Repair, RepairKind, Skipped, Start, Undo
from app.services.admin.game_replay import Replay, ReplayedGame

_MAX_STORED_LENGTH = 500


class RowKind(Enum):
    START = "start"
    MOVES = "moves"
    UNDO = "undo"
    NOTE = "note"
    # A rewind that can be taken back.
    REWIND = "rewind"
    SKIPPED = "skipped"
    DAMAGED = "damaged"


class RowState(Enum):
    STANDS = "stands"
    UNDONE = "undone"
    REWOUND = "rewound"


class InspectorRow(NamedTuple):
    seq: int
    at: datetime
    kind: RowKind
    seat: int | None = None
    entries: tuple[HistoryEntry, ...] = ()
    # The game's move count after this row, numbered as in a record.
    moves: int = 0
    state: RowState = RowState.STANDS
    # Filled only when all secrets are visible: the random draws, and the raw text of a row that is not replayed.
    drew: tuple[str, ...] = ()
    stored: str = ""
    # An admin has reassigned the seat since, so its current name is not that of the user who played this row.
    by_earlier_player: bool = False


def rows_of(replayed: ReplayedGame, visible_seats: Collection[int], all_secrets: bool) -> list[InspectorRow]:
    replay, rows, moves = replayed.replay, [], 0
    move_seqs, undone = set(replayed.move_seqs), _undone(replay)
    reseated_at = _last_reseats(replay)
    for raw in replayed.stored.rows:
        seq = raw.seq
        change = replay.changes[seq - 1] if 1 <= seq <= len(replay.changes) else None
        if change is None or isinstance(change, Skipped):
            text = f"{raw.kind} {raw.data}"[:_MAX_STORED_LENGTH] if all_secrets else ""
            rows.append(
                InspectorRow(seq, raw.at, RowKind.SKIPPED if change else RowKind.DAMAGED, moves=moves, stored=text)
            )
            continue
        history, state = replay.snapshots[seq - 1].history, RowState.STANDS
        moves = moves + len(change.played) if isinstance(change, Moves) else len(all_moves(history))
        if isinstance(change, Moves) and seq not in move_seqs:
            state = RowState.UNDONE if seq in undone else RowState.REWOUND
        entries, seat = (
            _entries(history, seq, visible_seats),
            None if isinstance(change, Start | Repair) else change.seat,
        )
        drew = _draws(change) if all_secrets else ()
        earlier = seq < reseated_at.get(seat, 0)
        rows.append(
            InspectorRow(seq, raw.at, _kind(change), seat, entries, moves, state, drew, by_earlier_player=earlier)
        )
    return rows


def _undone(replay: Replay) -> set[int]:
    steps = zip(replay.snapshots, replay.changes[1:], strict=False)
    return {seqs_of_moves(before.history)[-1] for before, change in steps if isinstance(change, Undo)}


def _last_reseats(replay: Replay) -> dict[int | None, int]:
    """Maps each seat to the `seq` of its last reassignment."""
    changes = enumerate(replay.changes, 1)
    return {each.seat: seq for seq, each in changes if isinstance(each, Repair) and each.mend is RepairKind.RESEAT}


def _entries(history: History | None, seq: int, visible_seats: Collection[int]) -> tuple[HistoryEntry, ...]:
    entries = []
    while history is not None and history.public.seq == seq:
        entries.append(history.private if history.public.seat in visible_seats else history.public)
        history = history.earlier
    return tuple(reversed(entries))


def _kind(change: LogEntry) -> RowKind:
    if isinstance(change, Repair) and change.mend is RepairKind.REWIND and not change.salvage:
        return RowKind.REWIND
    return {Start: RowKind.START, Moves: RowKind.MOVES, Undo: RowKind.UNDO}.get(type(change), RowKind.NOTE)


def _draws(change: LogEntry) -> tuple[str, ...]:
    if isinstance(change, Moves):
        return tuple(thing for played in change.played for thing in played.drew)
    return change.drew if isinstance(change, Start) else ()
