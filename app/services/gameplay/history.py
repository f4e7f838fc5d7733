"""A game at any of its moves: a room's, or an uploaded record's."""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from app.domain.checkpoints import CheckpointedGame, checkpoints_of
from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.match import normalize_move
from app.domain.record import Record, replay
from app.domain.room import Room, Seat, Status, User
from app.domain.viewer import Viewer
from app.services.errors import CommonReason, Forbidden, NotFound
from app.services.gameplay.records import file_of, read_record, record_from
from app.services.rooms.permissions import require_started
from app.services.runtime.context import AppContext, utc_now
from app.services.runtime.rate_limits import Rate
from app.services.runtime.room_view import RoomView
from app.services.text import clean_name
from app.services.tokens import is_id, new_id
from app.storage.gameplay import uploads
from app.time_slices import last_of, sliced

UPLOAD_RETENTION = timedelta(days=30)
MAX_UPLOADED_MOVES = 10_000


@dataclass(frozen=True)
class Timeline:
    room: Room
    # The seat whose view is shown; None for a spectator's.
    seat: int | None
    # Whether the game keeps no secrets any more, so that any seat may be chosen.
    is_open: bool
    _game: CheckpointedGame

    @property
    def last(self) -> int:
        return len(self._game.record.moves)

    def after(self, move: int) -> RoomView:
        """Moves are counted from 1, as in the record; 0 is the set-up."""
        return RoomView(self.room, self._session_after(move), Viewer.at(self.seat), past=True)

    @property
    def record(self) -> Record:
        self._require_open()
        return self._game.record

    def seen_by(self, seat: int) -> "Timeline":
        self._require_open()
        return replace(self, seat=seat)

    def session_after(self, move: int) -> GameSession:
        self._require_open()
        return self._session_after(move)

    def seat_of_move(self, move: int) -> int:
        if not 1 <= move <= self.last:
            raise NotFound(CommonReason.NO_SUCH_MOVE, last=self.last)
        return self._game.record.moves[move - 1].seat

    def _session_after(self, move: int) -> GameSession:
        if not 0 <= move <= self.last:
            raise NotFound(CommonReason.NO_SUCH_MOVE, last=self.last)
        return self._game.after(move)

    def _require_open(self) -> None:
        if not self.is_open:
            raise Forbidden(CommonReason.SECRETS_KEPT)


class _RoomHistory(NamedTuple):
    seq: int
    game: CheckpointedGame


class _UploadHistory(NamedTuple):
    at: datetime
    game: CheckpointedGame


async def of_room(ctx: AppContext, user: User | None, room_id: str, seat: int | None = None) -> Timeline:
    cached = await ctx.rooms.get_current(room_id)
    room, session = cached.room, require_started(cached.session)
    own_seat, finished = cached.view(user).my_seat, session.is_over
    if not finished and seat not in (None, own_seat):
        raise Forbidden(CommonReason.SECRETS_KEPT)

    async def load() -> _RoomHistory:
        loaded = _RoomHistory(session.seq, await _checkpointed(record_from(room, session)))
        ctx.histories.put(room.id, loaded, len(loaded.game.record.moves))
        return loaded

    known = ctx.histories.get(room.id)
    if not isinstance(known, _RoomHistory) or known.seq != session.seq:
        known = await ctx.history_loads.join((room.id, session.seq), load)
    return _timeline(room, known.game, own_seat if seat is None else seat, finished)


async def upload(ctx: AppContext, data: bytes, address: str) -> str:
    """Validates a record, stores it for `UPLOAD_RETENTION`, and returns its id."""
    ctx.limits.spend(Rate.UPLOADS_PER_IP, address)
    record = await asyncio.to_thread(read_record, data, MAX_UPLOADED_MOVES)
    await last_of(replay(record))
    content, upload_id = await asyncio.to_thread(_normalized, record), new_id()
    async with ctx.database.write() as connection:
        await uploads.delete_older(connection, ctx.now() - UPLOAD_RETENTION)
        await uploads.add(connection, upload_id, content, ctx.now())
    return upload_id


async def of_upload(ctx: AppContext, upload_id: str, seat: int | None = None) -> Timeline:
    known = ctx.histories.get(upload_id)
    if not isinstance(known, _UploadHistory):
        known = await ctx.history_loads.join(upload_id, lambda: _load_upload(ctx, upload_id))
    if known is None or known.at <= ctx.now() - UPLOAD_RETENTION:
        raise NotFound(CommonReason.UPLOAD_NOT_FOUND, days=UPLOAD_RETENTION.days)
    return _timeline(_room_for(known.game.record, upload_id, known.at), known.game, seat, is_open=True)


def of_record(record: Record) -> Timeline:
    """For a command. It replays the whole record at once."""
    game = CheckpointedGame(record, tuple(checkpoints_of(record)))
    return Timeline(_room_for(record, "", utc_now()), None, True, game)


def _room_for(record: Record, room_id: str, at: datetime) -> Room:
    seats = tuple(Seat(User(str(number), name)) for number, name in enumerate(record.players))
    return Room(room_id, "", record.setup, False, "", at, seats, Status.PLAYING)


async def _load_upload(ctx: AppContext, upload_id: str) -> _UploadHistory | None:
    async with ctx.database.read() as connection:
        stored = await uploads.load(connection, upload_id) if is_id(upload_id) else None
    if stored is None:
        return None
    record = await asyncio.to_thread(read_record, stored.content.encode())
    loaded = _UploadHistory(stored.at, await _checkpointed(record))
    ctx.histories.put(upload_id, loaded, len(record.moves))
    return loaded


async def _checkpointed(record: Record) -> CheckpointedGame:
    return CheckpointedGame(record, tuple([each async for each in sliced(checkpoints_of(record))]))


def _normalized(record: Record) -> str:
    players = tuple(_display_name(name, seat) for seat, name in enumerate(record.players))
    moves = tuple(played._replace(move=normalize_move(played.move)) for played in record.moves)
    return file_of(replace(record, players=players, moves=moves)).model_dump_json(exclude_none=True)


def _display_name(name: str, seat: int) -> str:
    try:
        return clean_name(name)
    except Refusal:
        return f"#{seat + 1}"


def _timeline(room: Room, game: CheckpointedGame, seat: int | None, is_open: bool) -> Timeline:
    if seat is not None and not 0 <= seat < len(room.seats):
        raise NotFound(CommonReason.NO_SUCH_PLAYER)
    return Timeline(room, seat, is_open, game)
