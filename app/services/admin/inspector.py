"""What happened in a game, through the eyes of a spectator or a seat, or with all secrets."""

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
from app.services.admin import game_replay, params, secret_access
from app.services.admin.game_replay import ReplayedGame
from app.services.admin.inspector_rows import InspectorRow, rows_of
from app.services.admin.repair_preview import possible_repairs
from app.services.admin.secret_access import SecretAccessAction
from app.services.errors import CommonReason, NotFound
from app.services.gameplay import records
from app.services.gameplay.records import RecordFile
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView

ALL: Literal["all"] = "all"
# None is a spectator.
Viewpoint = int | Literal["all"] | None


class LogPosition(NamedTuple):
    seq: int
    # Within a row of several moves: how many of them have been played. 0 for all.
    part: int = 0


class Inspection:
    """All that it gives has been filtered for its eyes."""

    def __init__(self, replayed: ReplayedGame, admin: User, eyes: Viewpoint) -> None:
        self._replayed = replayed
        self.room: Room = replayed.room
        self.status: Status = replayed.stored.summary.status
        self.eyes = eyes
        # The last row that can be shown as a table, or 0; and the last one stored.
        self.last, self.seq = len(replayed.replay.snapshots), replayed.stored.seq
        self.is_seated = replayed.room.seat_of(admin.id) is not None
        self.secrets_closed = secret_access.is_denied(replayed, admin)
        self.repairs = [] if self.is_seated else possible_repairs(replayed)
        fault = replayed.replay.fault
        self.damaged_at = fault.seq if fault else None
        self.damage: Refusal | None = fault.cause if fault and eyes == ALL else None

    @property
    def seats_seen(self) -> list[int]:
        return [seat for seat in range(len(self.room.seats)) if self.eyes in (ALL, seat)]

    def views(self, place: LogPosition) -> dict[int | None, RoomView]:
        """The spectator's, and that of each seat whose secrets are seen."""
        session = self._replayed.session_at(place.seq)
        if place.part:
            change = self._replayed.replay.changes[place.seq - 1]
            assert isinstance(change, Moves)
            session = apply_entry(
                self._replayed.session_at(place.seq - 1), replace(change, played=change.played[: place.part])
            )
        return {seat: RoomView(self.room, session, Viewer.at(seat), past=True) for seat in (None, *self.seats_seen)}

    def place(self, seq: str = "", move: str = "") -> LogPosition:
        """By a row of the log, or by a move that stands; else the end."""
        if not move:
            return LogPosition(self._replayed.session_at(params.parse_int("seq", seq) if seq else self.last).seq)
        number, standing = params.parse_int("move", move), self._replayed.standing
        if not 0 <= number <= len(standing):
            raise NotFound(CommonReason.NO_SUCH_MOVE, last=len(standing))
        if number == 0:
            return LogPosition(1)
        row = standing[number - 1]
        is_last = number == len(standing) or standing[number] != row
        return LogPosition(row, 0 if is_last else number - standing.index(row))

    def row(self, place: LogPosition) -> InspectorRow:
        """As far as it has been played there."""
        row = next(each for each in self.rows if each.seq == place.seq)
        unplayed = len(row.entries) - place.part
        return row._replace(entries=row.entries[: place.part], moves=row.moves - unplayed) if place.part else row

    @cached_property
    def rows(self) -> list[InspectorRow]:
        return rows_of(self._replayed, self.seats_seen, self.eyes == ALL)


async def inspect(ctx: AppContext, admin: User, room_id: str, eyes: str = "", going_on: bool = False) -> Inspection:
    """`going_on` is for a step or a push on a page that is open already."""
    replayed = await game_replay.load(ctx, room_id)
    chosen = params.parse_choice("eyes", eyes, [ALL, *map(str, range(len(replayed.room.seats)))])
    if chosen is None:
        return Inspection(replayed, admin, None)
    if chosen == ALL:
        await secret_access.authorize(ctx, admin, replayed, SecretAccessAction.SAW_ALL, going_on)
        return Inspection(replayed, admin, ALL)
    await secret_access.authorize(ctx, admin, replayed, SecretAccessAction.SAW_SEAT, going_on, seat=int(chosen) + 1)
    return Inspection(replayed, admin, int(chosen))


async def record(ctx: AppContext, admin: User, room_id: str) -> RecordFile:
    """Of a running game too; of a damaged one, as far as it is sound."""
    replayed = await game_replay.load(ctx, room_id)
    if replayed.session is None:
        raise Conflict(CommonReason.ROOM_DAMAGED if replayed.replay.fault else CommonReason.NOT_STARTED)
    await secret_access.authorize(ctx, admin, replayed, SecretAccessAction.DOWNLOADED_RECORD)
    return records.file_of(records.record_from(replayed.room, replayed.session))


@asynccontextmanager
async def subscribe(ctx: AppContext, room_id: str) -> AsyncIterator[asyncio.Event]:
    """Set after each change. The players are not shown one more spectator."""
    cached, changed = await ctx.rooms.get_current(room_id), asyncio.Event()
    cached.watchers.add(changed)
    try:
        yield changed
    finally:
        cached.watchers.discard(changed)
