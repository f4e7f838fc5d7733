"""A game at any of its moves: a room's, or an uploaded record's."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache

from app.domain.catalogue import game_for
from app.domain.chance import ReplayedChance
from app.domain.errors import Invalid, Refusal
from app.domain.game import Setup
from app.domain.game_session import GameSession
from app.domain.log_entries import Moves, PlayedMove
from app.domain.log_replay import apply_entry
from app.domain.match import normalize_move
from app.domain.record import Record, replay
from app.domain.room import Room, Seat, Status, User
from app.domain.table_status import TableStatus
from app.domain.viewer import Viewer
from app.services.errors import CommonReason, Forbidden, NotFound
from app.services.gameplay.records import file_of, read_record, record_from
from app.services.rooms.permissions import require_started
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.runtime.room_view import RoomView
from app.services.text import clean_name
from app.services.tokens import is_id, new_id
from app.storage.gameplay import uploads

UPLOAD_RETENTION = timedelta(days=30)
MAX_UPLOADED_MOVES = 10_000


@dataclass(frozen=True)
class Timeline:
    room: Room
    # The seat whose view is shown; None for a spectator's.
    seat: int | None
    # Whether the game keeps no secrets any more, so that any seat may be chosen.
    is_open: bool
    _snapshots: tuple[GameSession, ...]

    @property
    def last(self) -> int:
        return len(self._snapshots) - 1

    def after(self, move: int) -> RoomView:
        """Moves are counted from 1, as in the record; 0 is the set-up."""
        if not 0 <= move <= self.last:
            raise NotFound(CommonReason.NO_SUCH_MOVE, last=self.last)
        return RoomView(self.room, self._snapshots[move], Viewer.at(self.seat), past=True)


async def of_room(ctx: AppContext, user: User | None, room_id: str, seat: int | None = None) -> Timeline:
    cached = await ctx.rooms.get_current(room_id)
    room, session = cached.room, require_started(cached.session)
    own_seat, finished = Viewer.of(room, user).seat, session.is_over
    if not finished and seat not in (None, own_seat):
        raise Forbidden(CommonReason.SECRETS_KEPT)
    return await _timeline(room, record_from(room, session), own_seat if seat is None else seat, finished)


async def upload(ctx: AppContext, data: bytes, address: str) -> str:
    """Validates a record, stores it for `UPLOAD_RETENTION`, and returns its id."""
    ctx.limits.spend(Rate.UPLOADS_PER_IP, address)
    content, upload_id = await asyncio.to_thread(_validate_upload, data), new_id()
    async with ctx.database.write() as connection:
        await uploads.delete_older(connection, ctx.now() - UPLOAD_RETENTION)
        await uploads.add(connection, upload_id, content, ctx.now())
    return upload_id


async def of_upload(ctx: AppContext, upload_id: str, seat: int | None = None) -> Timeline:
    record = await _load_upload(ctx, upload_id)
    seats = tuple(Seat(User(str(number), name)) for number, name in enumerate(record.players))
    room = Room(upload_id, "", record.setup, False, "", ctx.now(), seats, Status.PLAYING)
    return await _timeline(room, record, seat, is_open=True)


async def _load_upload(ctx: AppContext, upload_id: str) -> Record:
    if is_id(upload_id) and upload_id not in ctx.uploads:
        async with ctx.database.read() as connection:
            stored = await uploads.load(connection, upload_id)
        if stored is not None:
            ctx.uploads[upload_id] = (await asyncio.to_thread(read_record, stored.content.encode()), stored.at)
    match ctx.uploads.get(upload_id):
        case (record, at) if at > ctx.now() - UPLOAD_RETENTION:
            return record
    raise NotFound(CommonReason.UPLOAD_NOT_FOUND, days=UPLOAD_RETENTION.days)


def _validate_upload(data: bytes) -> str:
    record = read_record(data)
    if len(record.moves) > MAX_UPLOADED_MOVES:
        raise Invalid(CommonReason.TOO_MANY_MOVES, most=MAX_UPLOADED_MOVES)
    for _ in replay(record):
        pass
    players = tuple(_display_name(name, seat) for seat, name in enumerate(record.players))
    moves = tuple(played._replace(move=normalize_move(played.move)) for played in record.moves)
    return file_of(replace(record, players=players, moves=moves)).model_dump_json(exclude_none=True)


def _display_name(name: str, seat: int) -> str:
    try:
        return clean_name(name)
    except Refusal:
        return f"#{seat + 1}"


async def _timeline(room: Room, record: Record, seat: int | None, is_open: bool) -> Timeline:
    if seat is not None and not 0 <= seat < len(room.seats):
        raise NotFound(CommonReason.NO_SUCH_PLAYER)
    # Replay in a thread: a long game would block the event loop.
    snapshots = await asyncio.to_thread(_replay_moves, record.setup, record.setup_draws, record.moves)
    if record.left_to_bot and snapshots[-1].match.finished:
        snapshots = (*snapshots[:-1], snapshots[-1]._replace(table_status=TableStatus(away=record.left_to_bot)))
    return Timeline(room, seat, is_open, snapshots)


# Cached, because dragging the history slider requests the same game many times.
@lru_cache(maxsize=16)
def _replay_moves(setup: Setup, setup_draws: tuple[str, ...], moves: tuple[PlayedMove, ...]) -> tuple[GameSession, ...]:
    snapshots = [GameSession.start(game_for(setup), setup, ReplayedChance(setup_draws))[0]]
    for played in moves:
        snapshots.append(apply_entry(snapshots[-1], Moves(played.seat, (played,))))
    return tuple(snapshots)
