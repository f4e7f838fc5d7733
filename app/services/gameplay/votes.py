"""What players settle among themselves: pausing, abandoning and holidays."""

from collections.abc import Callable

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.log_entries import Declined, EndedHoliday, Motion, Resumed, TableEvent, TookHoliday, Voted
from app.domain.room import Room, User
from app.domain.seat_control import SeatStatus, seat_control_of, voter_of
from app.domain.viewer import Viewer
from app.services.errors import CommonReason
from app.services.rooms import quotas
from app.services.rooms.permissions import require_may_act, require_seat, require_started
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView

_Act = Callable[[Room, GameSession, int], tuple[GameSession, TableEvent] | None]


async def vote(ctx: AppContext, user: User, room_id: str, motion: Motion) -> RoomView:
    """Proposes a motion or votes for it. It passes once all remaining players have agreed."""

    def act(room: Room, session: GameSession, seat: int) -> tuple[GameSession, TableEvent] | None:
        present, table_status = seat_control_of(room, session).present, session.table_status
        # Otherwise a player who is losing to a rival's stand-in bot could cancel the result alone.
        if room.rated and len(present) == 1 and not session.is_over:
            raise Conflict(CommonReason.RATED_ALONE)
        if table_status.motion is motion and seat in room.sharing(table_status.votes):
            return None
        if table_status.motion is None:
            quotas.check_undos(ctx, session, seat)
        return session.add_event(Voted(seat, motion, carried=present <= room.sharing(table_status.votes | {seat})))

    return await _as_player(ctx, user, room_id, act, as_voter=True)


async def decline(ctx: AppContext, user: User, room_id: str) -> RoomView:
    return await _as_player(
        ctx, user, room_id, lambda _, session, seat: session.add_event(Declined(seat)), as_voter=True
    )


async def resume(ctx: AppContext, user: User, room_id: str) -> RoomView:
    """Resumes a paused game. Any player may, because a pause needs everyone's consent."""
    return await _as_player(
        ctx, user, room_id, lambda _, session, seat: session.add_event(Resumed(seat)), as_voter=True
    )


async def take_holiday(ctx: AppContext, user: User, room_id: str, days: int) -> RoomView:
    def act(_: Room, session: GameSession, seat: int) -> tuple[GameSession, TableEvent] | None:
        session.table_status.require_running()
        now = ctx.time.now()
        after, event = session.add_event(TookHoliday(seat, days))
        if session.clock.has_just_begun_holiday(seat, days, now):
            return None
        return after._replace(clock=session.clock.with_holiday(seat, days, now)), event

    return await _as_player(ctx, user, room_id, act)


async def end_holiday(ctx: AppContext, user: User, room_id: str) -> RoomView:
    """Ends the player's holiday, if one is running, and refunds its whole days."""

    def act(_: Room, session: GameSession, seat: int) -> tuple[GameSession, TableEvent] | None:
        now = ctx.time.now()
        if not session.clock.holiday_left(seat, now):
            return None
        after, event = session.add_event(EndedHoliday(seat))
        return after._replace(clock=session.clock.with_holiday_ended(seat, now)), event

    return await _as_player(ctx, user, room_id, act)


async def _as_player(ctx: AppContext, user: User, room_id: str, act: _Act, as_voter: bool = False) -> RoomView:
    def decide(room: Room, session: GameSession | None) -> RoomChange:
        voter = voter_of(Viewer.of(room, user), seat_control_of(room, session)) if as_voter else None
        seat, session = require_seat(room, user) if voter is None else voter, require_started(session)
        require_may_act(room, session, seat, SeatStatus.TIMED_OUT)
        return RoomChange(act(room, session, seat))

    return (await commit(ctx, room_id, decide)).view(user)
