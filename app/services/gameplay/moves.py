"""Moves, undoing and resigning."""

from collections.abc import Sequence

from app.domain.errors import IllegalMove, MalformedMove
from app.domain.game_session import GameSession
from app.domain.log_entries import Moves, Undo
from app.domain.match import RESIGN, normalize_move
from app.domain.room import Room, User
from app.domain.viewer import Viewer
from app.services.errors import CommonReason
from app.services.gameplay import queued_moves
from app.services.rooms import quotas
from app.services.rooms.permissions import require_may_act, require_player, require_seat, require_started
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.storage.gameplay import log

MAX_MOVES_PER_REQUEST = 12
# Limits how much of the log is read to recognise a repeated move.
_MAX_ROWS_BEHIND = 200
_MAX_QUEUED_MOVE_LENGTH = 100


async def play(
    ctx: AppContext, user: User | None, room_id: str, seq: int, moves: Sequence[str], *queued: Sequence[str]
) -> RoomView:
    """Plays the moves as one change, all or nothing. Each `queued` group follows when the turn next comes back."""
    later = [move for group in queued for move in group]

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        seat, session = _require_may_move(room, session, user, seq)
        quotas.check_moves(ctx, session, seat)
        if not 1 <= len(moves) <= MAX_MOVES_PER_REQUEST - len(later):
            raise MalformedMove(CommonReason.NO_MOVE, most=MAX_MOVES_PER_REQUEST)
        if RESIGN in map(normalize_move, [*moves, *later]):
            raise IllegalMove(CommonReason.RESIGN_IS_NO_MOVE)
        if not queued:
            return RoomChange(session.play(seat, moves, ctx.chance))
        if session.match.game.orders is None or not all(map(_could_be_move, later)):
            raise MalformedMove(queued_moves.QueueReason.CANNOT_QUEUE)
        return queued_moves.play_and_queue(ctx, room, session, seat, [moves, *queued])

    return (await commit(ctx, room_id, decide)).view(user)


async def undo(ctx: AppContext, user: User | None, room_id: str, seq: int) -> RoomView:
    def decide(room: Room, session: GameSession | None) -> RoomChange:
        seat, session = _require_may_move(room, session, user, seq)
        quotas.check_undos(ctx, session, seat)
        return RoomChange(session.undo(seat))

    return (await commit(ctx, room_id, decide)).view(user)


async def was_logged(ctx: AppContext, user: User | None, room_id: str, seq: int, moves: Sequence[str] | None) -> bool:
    """Whether the user's first change after `seq` was these moves or, for None, an undo."""
    view = (await ctx.rooms.get_current(room_id)).view(user)
    if not max(0, view.seq - _MAX_ROWS_BEHIND) <= seq < view.seq:
        return False
    seat = Viewer.of(view.room, user).seat
    async with ctx.database.read() as connection:
        rows = await log.since(connection, room_id, seq)
    own = (row.change for row in rows if isinstance(row.change, Moves | Undo) and row.change.seat == seat)
    match next(own, None):
        case Moves(_, played, ordered=False) if moves is not None:
            return [each.move for each in played] == [normalize_move(move) for move in moves]
        case Undo():
            return moves is None
    return False


async def resign(ctx: AppContext, user: User, room_id: str, own_seat: bool = False) -> RoomView:
    """With `own_seat`, it is the user's own seat that resigns, whoever has their device."""

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        seat = require_player(room, user.id) if own_seat else require_seat(room, user)
        return RoomChange(require_started(session).play(seat, [RESIGN], ctx.chance))

    return (await commit(ctx, room_id, decide)).view(user)


def _could_be_move(text: str) -> bool:
    return 0 < len(text) <= _MAX_QUEUED_MOVE_LENGTH and text.isprintable()


def _require_may_move(room: Room, session: GameSession | None, user: User | None, seq: int) -> tuple[int, GameSession]:
    seat = require_seat(room, user)
    session = require_started(session)
    session.table_status.require_running()
    require_may_act(room, session, seat)
    session.require_fresh(seat, seq)
    return seat, session
