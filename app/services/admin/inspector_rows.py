"""The inspector's list of log rows: what each row contains, and whether it was undone or rewound."""

from bisect import bisect_left
from collections.abc import Collection
from datetime import datetime
from enum import Enum
from operator import attrgetter
from typing import NamedTuple

from app.domain.history import History, HistoryEntry
from app.domain.log_entries import LogEntry, Moves, Repair, RepairKind, Skipped, Start, Undo
from app.services.admin.game_replay import ReplayedGame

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


class LogIndex(NamedTuple):
    """What a row's description needs to know about the rest of the log."""

    # The game's move count after each replayed row. The first item is for the empty log.
    move_counts: list[int]
    standing: set[int]
    undone: set[int]
    # By seat: the `seq` of its last reassignment.
    reseated_at: dict[int | None, int]


def index_of(replayed: ReplayedGame) -> LogIndex:
    index, snapshots = LogIndex([0], set(replayed.move_seqs), set(), {}), replayed.replay.snapshots
    for seq, change in enumerate(replayed.replay.changes, 1):
        moves = index.move_counts[-1]
        if isinstance(change, Moves):
            moves += len(change.played)
        elif isinstance(change, Undo) and (undo_point := snapshots[seq - 2].undo_point):
            index.undone.add(undo_point.before.seq + 1)
            moves = index.move_counts[undo_point.before.seq]
        elif isinstance(change, Repair) and change.mend is RepairKind.REWIND:
            moves = index.move_counts[change.number or 0]
        elif isinstance(change, Repair) and change.mend is RepairKind.RESEAT:
            index.reseated_at[change.seat] = seq
        index.move_counts.append(moves)
    return index


def rows_of(
    replayed: ReplayedGame, index: LogIndex, seqs: range, visible_seats: Collection[int], all_secrets: bool
) -> list[InspectorRow]:
    replay, raws, rows = replayed.replay, replayed.stored.rows, []
    first, end = (bisect_left(raws, seq, key=attrgetter("seq")) for seq in (seqs.start, seqs.stop))
    for raw in raws[first:end]:
        seq, moves = raw.seq, index.move_counts[min(raw.seq, len(replay.changes))]
        change = replay.changes[seq - 1] if 1 <= seq <= len(replay.changes) else None
        if change is None or isinstance(change, Skipped):
            text = f"{raw.kind} {raw.data}"[:_MAX_STORED_LENGTH] if all_secrets else ""
            rows.append(
                InspectorRow(seq, raw.at, RowKind.SKIPPED if change else RowKind.DAMAGED, moves=moves, stored=text)
            )
            continue
        history, state = replay.snapshots[seq - 1].history, RowState.STANDS
        if isinstance(change, Moves) and seq not in index.standing:
            state = RowState.UNDONE if seq in index.undone else RowState.REWOUND
        entries, seat = (
            _entries(history, seq, visible_seats),
            None if isinstance(change, Start | Repair) else change.seat,
        )
        drew = _draws(change) if all_secrets else ()
        earlier = seq < index.reseated_at.get(seat, 0)
        rows.append(
            InspectorRow(seq, raw.at, _kind(change), seat, entries, moves, state, drew, by_earlier_player=earlier)
        )
    return rows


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
