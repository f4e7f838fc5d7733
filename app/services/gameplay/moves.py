"""Moves, undoing and resigning."""

from collections.abc import Sequence

from app.domain.errors import Conflict, IllegalMove, MalformedMove
from app.domain.game_session import GameSession
from app.domain.match import RESIGN, normalize_move
from app.domain.room import Room, User
from app.services.errors import CommonReason
from app.services.rooms import quotas
from app.services.rooms.permissions import require_seat, require_started
from app.services.runtime.commit import Decision, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView

MAX_MOVES_PER_REQUEST = 12


async def play(site: AppContext, user: User | None, room_id: str, seq: int, moves: Sequence[str]) -> RoomView:
    """Plays the moves as one change, all or nothing."""

    def decide(room: Room, ledger: GameSession | None) -> Decision:
        seat, ledger = _require_may_move(site, room, ledger, user, seq)
        if not 1 <= len(moves) <= MAX_MOVES_PER_REQUEST:
            raise MalformedMove(CommonReason.NO_MOVE, most=MAX_MOVES_PER_REQUEST)
        if RESIGN in map(normalize_move, moves):
            raise IllegalMove(CommonReason.RESIGN_IS_NO_MOVE)
        return Decision(ledger.play(seat, moves, site.chance))

    return (await commit(site, room_id, decide)).view(user)


async def undo(site: AppContext, user: User | None, room_id: str, seq: int) -> RoomView:
    def decide(room: Room, ledger: GameSession | None) -> Decision:
        seat, ledger = _require_may_move(site, room, ledger, user, seq)
        return Decision(ledger.undo(seat))

    return (await commit(site, room_id, decide)).view(user)


async def resign(site: AppContext, user: User, room_id: str) -> RoomView:
    def decide(room: Room, ledger: GameSession | None) -> Decision:
        seat = require_seat(room, user)
        return Decision(require_started(ledger).play(seat, [RESIGN], site.chance))

    return (await commit(site, room_id, decide)).view(user)


def _require_may_move(
    site: AppContext, room: Room, ledger: GameSession | None, user: User | None, seq: int
) -> tuple[int, GameSession]:
    seat = require_seat(room, user)
    ledger = require_started(ledger)
    if seat in ledger.match.resigned:
        raise Conflict(CommonReason.SEAT_RESIGNED)
    ledger.conduct.require_running()
    if seat in ledger.conduct.away:
        raise Conflict(CommonReason.SEAT_HELD)
    if ledger.conduct.missed and seat in ledger.conduct.covered(ledger.match.occasion):
        raise Conflict(CommonReason.TIME_OUT)
    ledger.require_fresh(seat, seq)
    quotas.check_log_length(site, ledger)
    return seat, ledger
