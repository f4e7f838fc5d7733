"""The notices that follow from a game. They are written with the move, and judged when they are due."""

from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.game_session import GameSession
from app.domain.room import Room
from app.domain.seat_control import seat_control_of
from app.domain.transition import Transition
from app.services.runtime.context import AppContext
from app.storage.gameplay.log import SideEffect
from app.storage.notices import outbox
from app.storage.notices.kinds import Kind
from app.storage.notices.outbox import Occasion


def effects(site: AppContext, transition: Transition) -> list[SideEffect]:
    return [SideEffect(outbox.announce, occasion) for occasion in _occasions(site, transition)]


async def remind(site: AppContext, connection: AsyncConnection, room: Room, ledger: GameSession, now: float) -> None:
    """Those whose time is running out: once for a deadline, however often it is called."""
    clock, occasions = ledger.clock, list[Occasion]()
    for seat in seat_control_of(room, ledger).awaited:
        turn, reminder, deadline = clock.seats[seat].turn, clock.reminder(seat), clock.deadline(seat)
        if turn is not None and reminder is not None and deadline is not None and reminder <= now:
            occasions += _for_seat(site, room, seat, Kind.REMINDER, 0, turn=turn, deadline=int(deadline))
    await outbox.announce(site.database, connection, occasions)


def _occasions(site: AppContext, transition: Transition) -> Iterator[Occasion]:
    room, before, after = transition.room, transition.before, transition.after
    delay = site.settings.notice_delay_seconds
    # Half of a short turn is left when its notice comes.
    wait = delay if room.turn_seconds is None else min(delay, room.turn_seconds / 2)
    for seat in transition.attendance.awaited:
        # An undo that takes the turn back brings back its number, so that it is still told of once.
        turn = after.clock.seats[seat].turn
        if turn is not None and (before is None or before.clock.seats[seat].turn != turn):
            yield from _for_seat(site, room, seat, Kind.TURN, wait, turn=turn)
    if transition.started:
        for seat in room.people_seats:
            yield from _for_seat(site, room, seat, Kind.START, wait)
    if transition.ended:
        for seat in room.people_seats - (before.match.resigned if before else frozenset()):
            yield from _for_seat(site, room, seat, Kind.END, 0, seq=after.seq)


def _for_seat(site: AppContext, room: Room, seat: int, kind: Kind, wait: float, **facts: int) -> Iterator[Occasion]:
    """For its owner, and for them on the devices that came by its private link."""
    now, data = site.now(), {"seat": seat, **facts}
    key = "-".join(map(str, data.values()))
    for user_id in (room.seats[seat].user.id, *sorted(room.seats[seat].linked)):
        yield Occasion(user_id, room.id, kind, key, data, now, now + timedelta(seconds=wait))
