"""Ends a tournament's stalled games, and applies withdrawals and the organiser's orders to its running ones."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta

from app.domain.clock import DAY, MINUTE
from app.domain.game_session import GameSession
from app.domain.log_entries import Adjudicated, Extended, Replaced, Substituted
from app.domain.match import RESIGN
from app.domain.pace import Pace
from app.domain.room import Room, Seat, Status
from app.domain.seat_control import INACTIVE_SECONDS_TO_REPLACE, inactive_seats, seat_control_of
from app.domain.tournaments.tournament import EventKind, Outcome, Pairing, Tournament
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.tournaments.changes import changing_in
from app.storage.database import Connection
from app.storage.tournaments.pairings import RoomState

# How long a game may be paused, deserted or damaged before the tournament goes on without it.
MAX_LIVE_STANDSTILL, MAX_SLOW_STANDSTILL = 30 * MINUTE, 7 * DAY


class Superseded(Exception):
    """The table has changed since the step was decided."""


def is_due(tournament: Tournament, table: Pairing, state: RoomState, now: datetime) -> bool:
    """Whether `enforce` may have work. That replays the game, so this cheap check skips most tables first."""
    return bool(
        table.extra_seconds
        or table.new_seats
        or table.is_closed(now)
        or _withdrawn_seats(tournament, table) - set(state.resigned)
        or state.halted
        or state.damaged
        or state.status is not Status.PLAYING
        or now - state.waiting_since >= timedelta(seconds=INACTIVE_SECONDS_TO_REPLACE)
    )


async def enforce(ctx: AppContext, tournament: Tournament, table: Pairing, state: RoomState, pace: Pace) -> bool:
    """Takes one step at most, and returns whether it did."""
    assert table.room_id is not None
    limit = MAX_LIVE_STANDSTILL if pace is Pace.LIVE else MAX_SLOW_STANDSTILL
    if state.damaged or state.status is not Status.PLAYING:
        # A game that cannot be replayed ends without passing through `outcomes`, if at all.
        overdue = table.is_closed(ctx.now()) or ctx.now() - state.waiting_since >= timedelta(seconds=limit)
        if not overdue and state.status is Status.PLAYING:
            return False
        async with ctx.database.write() as connection:
            await _updating(ctx, tournament, table, table._replace(outcome=Outcome()), EventKind.STALLED)(connection)
        return True
    acted = False

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        nonlocal acted
        running = session is not None and not session.is_over
        change = _next_step(ctx, tournament, table, room, session, limit) if session and running else RoomChange()
        acted = change.logged is not None
        return change

    await commit(ctx, table.room_id, decide)
    return acted


def _next_step(
    ctx: AppContext, tournament: Tournament, table: Pairing, room: Room, session: GameSession, limit: int
) -> RoomChange:
    for seat in table.new_seats:
        user = tournament.by_number[table.players[seat]].user
        after = room.with_seat(seat, Seat(user))
        # An admin may have seated the substitute at this table already.
        reseated = replace(after, host_id=after.seats[0].user.id) if room.seat_of(user.id) is None else None
        done = _updating(ctx, tournament, table, table._replace(new_seats=table.new_seats[1:]))
        return RoomChange(session.add_event(Substituted(seat)), reseated, done)
    if table.extra_seconds:
        done = _updating(ctx, tournament, table, table._replace(extra_seconds=0))
        return RoomChange(session.add_event(Extended(table.extra_seconds)), also=done)
    for seat in sorted(_withdrawn_seats(tournament, table) - session.match.resigned):
        # An admin may have given the seat to someone else, who plays on.
        if room.seats[seat].user.id == tournament.by_number[table.players[seat]].user.id:
            return RoomChange(session.play(seat, [RESIGN], ctx.chance), also=_updating(ctx, tournament, table, table))
    now, stopped_at = ctx.time.now(), session.clock.stopped_at
    if (closed := table.is_closed(ctx.now())) or (stopped_at is not None and now - stopped_at >= limit):
        logged = _updating(ctx, tournament, table, table, EventKind.DECIDED if closed else EventKind.STALLED)
        # An organiser who plays must not gain rating by choosing when a game ends.
        return RoomChange(session.add_event(Adjudicated()), replace(room, rated=False) if room.rated else None, logged)
    for seat in inactive_seats(session, seat_control_of(room, session), now):
        return RoomChange(session.add_event(Replaced(seat)))
    return RoomChange()


def _updating(
    ctx: AppContext, tournament: Tournament, before: Pairing, after: Pairing, event: EventKind | None = None
) -> Callable[[Connection], Awaitable[None]]:
    """Compares and sets the table in the transaction of the room's change, so that each order is carried out once."""

    async def write(connection: Connection) -> None:
        async with changing_in(ctx, connection, tournament.id) as change:
            stored = next(each for each in change.tournament.tables if each.number == before.number)
            # The room's change may itself have ended the game.
            if stored._replace(outcome=None) != before or (stored.outcome and after.outcome):
                raise Superseded
            changed = change.tournament.with_tables([after._replace(outcome=stored.outcome or after.outcome)])
            if event is not None:
                changed = changed.with_event(event, ctx.now(), table=before.number, round=before.round)
            change.tournament = changed

    return write


def _withdrawn_seats(tournament: Tournament, table: Pairing) -> set[int]:
    return {seat for seat, number in enumerate(table.players) if number not in tournament.active}
