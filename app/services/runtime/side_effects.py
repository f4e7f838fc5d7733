"""Collects the side effects of a change to a game, to be stored in the same transaction."""

from app.domain.game_session import GameSession
from app.domain.log_entries import LogEntry, Moves
from app.domain.room import Room
from app.domain.seat_control import SeatControl, next_due, seat_control_of, with_updated_clocks
from app.domain.transition import Transition
from app.services.runtime.context import AppContext
from app.storage.gameplay.log import LogAppend, RoomSummary


def prepare_append(
    ctx: AppContext, room: Room, before: GameSession | None, after: GameSession, change: LogEntry
) -> tuple[GameSession, LogAppend]:
    """Updates the clocks, and returns the session and its new log row with summary and side effects."""
    control, now = seat_control_of(room, after), ctx.now()
    if isinstance(change, Moves) and before is not None and control == seat_control_of(room, before):
        return after, LogAppend(room.id, after.seq, change, now)
    after = with_updated_clocks(after, control, ctx.time.now(), change.seat if isinstance(change, Moves) else None)
    transition = Transition(room, before, after, change, control, now)
    effects = tuple(effect for source in ctx.side_effect_sources for effect in source(ctx, transition))
    clock = None if before is not None and after.clock == before.clock else after.clock
    return after, LogAppend(room.id, after.seq, change, now, summary_of(after, control), clock, effects)


def summary_of(session: GameSession, control: SeatControl) -> RoomSummary:
    return RoomSummary(
        status=control.status,
        to_move=control.to_move,
        resigned=tuple(sorted(control.resigned)),
        # Standing orders are private and not in the log, so the server must check whether one applies.
        server_to_move=bool(control.server_to_move or (session.match.game.orders is not None and control.awaited)),
        awaited=sum(1 << seat for seat in control.awaited),
        deadlines=tuple(map(session.clock.must_move_by, range(len(session.clock.seats)))),
        halted=control.halted,
        due=next_due(session, control),
    )
