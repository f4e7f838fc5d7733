"""What players settle among themselves: pausing, abandoning and holidays."""

from collections.abc import Callable

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.log_entries import Declined, Motion, Resumed, TableEvent, TookHoliday, Voted
from app.domain.room import Room, User
from app.domain.seat_control import seat_control_of
from app.services.errors import CommonReason
from app.services.rooms import quotas
from app.services.rooms.permissions import require_seat, require_started
from app.services.runtime.commit import Decision, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView

_Act = Callable[[Room, GameSession, int], tuple[GameSession, TableEvent] | None]


async def vote(site: AppContext, user: User, room_id: str, motion: Motion) -> RoomView:
    """Proposes it, or agrees to it. It holds once all who still play have agreed."""

    def act(room: Room, ledger: GameSession, seat: int) -> tuple[GameSession, TableEvent] | None:
        present, conduct = seat_control_of(room, ledger).present, ledger.conduct
        # Else whoever is behind a rival's stand-in could call the result off.
        if room.rated and len(present) == 1 and not ledger.is_over:
            raise Conflict(CommonReason.RATED_ALONE)
        if conduct.motion is motion and seat in conduct.votes:
            return None
        return ledger.note(Voted(seat, motion, carried=present <= conduct.votes | {seat}))

    return await _as_player(site, user, room_id, act)


async def decline(site: AppContext, user: User, room_id: str) -> RoomView:
    return await _as_player(site, user, room_id, lambda _, ledger, seat: ledger.note(Declined(seat)))


async def resume(site: AppContext, user: User, room_id: str) -> RoomView:
    """Any one player can: a pause lasts only while all agree."""
    return await _as_player(site, user, room_id, lambda _, ledger, seat: ledger.note(Resumed(seat)))


async def take_holiday(site: AppContext, user: User, room_id: str, days: int) -> RoomView:
    def act(_: Room, ledger: GameSession, seat: int) -> tuple[GameSession, TableEvent]:
        ledger.conduct.require_running()
        after, note = ledger.note(TookHoliday(seat, days))
        return after._replace(clock=ledger.clock.with_holiday(seat, days, site.time.now())), note

    return await _as_player(site, user, room_id, act)


async def _as_player(site: AppContext, user: User, room_id: str, act: _Act) -> RoomView:
    def decide(room: Room, ledger: GameSession | None) -> Decision:
        seat, ledger = require_seat(room, user), require_started(ledger)
        if seat in ledger.match.resigned or seat in ledger.conduct.away:
            raise Conflict(CommonReason.SEAT_RESIGNED if seat in ledger.match.resigned else CommonReason.SEAT_HELD)
        quotas.check_log_length(site, ledger)
        return Decision(act(room, ledger, seat))

    return (await commit(site, room_id, decide)).view(user)
