"""The game inspector: a game's history from the viewpoint of a spectator or a seat, or with all secrets."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from app.domain.errors import Conflict, Refusal
from app.domain.log_entries import Moves
from app.domain.log_replay import apply_entry
from app.domain.room import Room, Status, User
from app.domain.viewer import Viewer
from app.services import params
from app.services.admin import game_replay, secret_access
from app.services.admin.game_replay import ReplayedGame
from app.services.admin.inspector_rows import InspectorRow, LogIndex, index_of, rows_of
from app.services.admin.repair_preview import possible_repairs
from app.services.admin.secret_access import SecretAccessAction
from app.services.errors import CommonReason, NotFound
from app.services.gameplay import records
from app.services.gameplay.records import RecordFile
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView

ROWS_PER_PAGE = 100
ALL: Literal["all"] = "all"
# A seat number, `ALL` for all secrets, or None for a spectator.
Viewpoint = int | Literal["all"] | None


class LogPosition(NamedTuple):
    seq: int
    # Within a row of several moves: how many of them have been played. 0 for all.
    part: int = 0


class Inspection:
    """A replayed game. Everything that it exposes is filtered for its viewpoint."""

    def __init__(self, replayed: ReplayedGame, admin: User, viewpoint: Viewpoint) -> None:
        self._replayed = replayed
        self.room: Room = replayed.room
        self.status: Status = replayed.stored.summary.status
        self.viewpoint = viewpoint
        # `last` is the last row that can be replayed, or 0. `seq` is the last stored row.
        self.last, self.seq = len(replayed.replay.snapshots), replayed.stored.seq
        self.is_seated = replayed.room.seat_of(admin.id) is not None
        self.secrets_denied = secret_access.is_denied(replayed, admin)
        self.repairs = [] if self.is_seated else possible_repairs(replayed)
        fault = replayed.replay.fault
        self.damaged_at = fault.seq if fault else None
        self.damage: Refusal | None = fault.cause if fault and viewpoint == ALL else None

    @property
    def visible_seats(self) -> list[int]:
        return [seat for seat in range(len(self.room.seats)) if self.viewpoint in (ALL, seat)]

    def views(self, position: LogPosition) -> dict[int | None, RoomView]:
        """Returns the spectator's view (key None) and the view of each seat whose secrets are visible."""
        session = self._replayed.session_at(position.seq)
        if position.part:
            change = self._replayed.replay.changes[position.seq - 1]
            assert isinstance(change, Moves)
            session = apply_entry(
                self._replayed.session_at(position.seq - 1), replace(change, played=change.played[: position.part])
            )
        return {seat: RoomView(self.room, session, Viewer.at(seat), past=True) for seat in (None, *self.visible_seats)}

    def position(self, seq: str = "", move: str = "") -> LogPosition:
        """Returns the position at a log row or at a move number. The default is the end of the game."""
        if not move:
            return LogPosition(self._replayed.session_at(params.parse_int("seq", seq) if seq else self.last).seq)
        number, move_seqs = params.parse_int("move", move), self._replayed.move_seqs
        if not 0 <= number <= len(move_seqs):
            raise NotFound(CommonReason.NO_SUCH_MOVE, last=len(move_seqs))
        if number == 0:
            return LogPosition(1)
        row = move_seqs[number - 1]
        is_last = number == len(move_seqs) or move_seqs[number] != row
        return LogPosition(row, 0 if is_last else number - move_seqs.index(row))

    def row(self, position: LogPosition) -> InspectorRow:
        """Returns the row at this position, without its moves that come after the position."""
        row = self._rows(range(position.seq, position.seq + 1))[0]
        unplayed = len(row.entries) - position.part
        return row._replace(entries=row.entries[: position.part], moves=row.moves - unplayed) if position.part else row

    def page_of(self, seq: int) -> range:
        """Returns the `seq`s of the log's page that holds this row, or of the nearest page."""
        first = max(0, min(seq, self.seq) - 1) // ROWS_PER_PAGE * ROWS_PER_PAGE + 1
        return range(first, min(first + ROWS_PER_PAGE, self.seq + 1))

    def rows_around(self, seq: int) -> list[InspectorRow]:
        return self._rows(self.page_of(seq))

    def _rows(self, seqs: range) -> list[InspectorRow]:
        return rows_of(self._replayed, self._index, seqs, self.visible_seats, self.viewpoint == ALL)

    @cached_property
    def _index(self) -> LogIndex:
        return index_of(self._replayed)


async def inspect(
    ctx: AppContext, admin: User, room_id: str, viewpoint: str = "", continuing: bool = False
) -> Inspection:
    """Loads a game for the inspector.

    `continuing` marks a step or a push on an open page, which is not audited again within `AUDIT_WINDOW`.
    """
    replayed = await game_replay.load(ctx, room_id)
    chosen = params.parse_choice("eyes", viewpoint, [ALL, *map(str, range(len(replayed.room.seats)))])
    if chosen is None:
        return Inspection(replayed, admin, None)
    if chosen == ALL:
        await secret_access.authorize(ctx, admin, replayed, SecretAccessAction.SAW_ALL, continuing)
        return Inspection(replayed, admin, ALL)
    await secret_access.authorize(ctx, admin, replayed, SecretAccessAction.SAW_SEAT, continuing, seat=int(chosen) + 1)
    return Inspection(replayed, admin, int(chosen))


async def record(ctx: AppContext, admin: User, room_id: str) -> RecordFile:
    """Exports the game's record, even while it runs. A damaged game is exported up to its last valid row."""
    replayed = await game_replay.load(ctx, room_id)
    if replayed.session is None:
        raise Conflict(CommonReason.ROOM_DAMAGED if replayed.replay.fault else CommonReason.NOT_STARTED)
    await secret_access.authorize(ctx, admin, replayed, SecretAccessAction.DOWNLOADED_RECORD)
    return records.file_of(records.record_from(replayed.room, replayed.session))


@asynccontextmanager
async def subscribe(ctx: AppContext, room_id: str) -> AsyncIterator[asyncio.Event]:
    """Yields an event that is set after each change of the room. The admin is not counted as a spectator."""
    cached, changed = await ctx.rooms.get_current(room_id), asyncio.Event()
    cached.watchers.add(changed)
    try:
        yield changed
    finally:
        cached.watchers.discard(changed)
