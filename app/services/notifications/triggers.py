"""Queues notifications in the outbox: those that follow from a move, reminders, invitations and mails with a link."""

from collections.abc import Iterator
from datetime import timedelta

from app.delivery import errors
from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room
from app.domain.seat_control import seat_control_of
from app.domain.transition import Transition
from app.services.runtime.context import AppContext
from app.services.tokens import new_id
from app.storage.database import Connection
from app.storage.gameplay.log import SideEffect
from app.storage.notifications import outbox, receivers
from app.storage.notifications.kinds import Channel, NotificationKind
from app.storage.notifications.outbox import Notification, NotificationEvent


def effects(ctx: AppContext, transition: Transition) -> list[SideEffect]:
    return [SideEffect(outbox.enqueue, event) for event in _events(ctx, transition)]


async def queue_reminders(
    ctx: AppContext, connection: Connection, room: Room, session: GameSession, now: float
) -> None:
    """Queues reminders for players whose time is running out. Idempotent: one per deadline."""
    clock, events = session.clock, list[NotificationEvent]()
    for seat in seat_control_of(room, session).awaited:
        turn, reminder, deadline = clock.seats[seat].turn, clock.reminder(seat), clock.deadline(seat)
        if turn is not None and reminder is not None and deadline is not None and reminder <= now:
            events += _for_seat(ctx, room, seat, NotificationKind.REMINDER, 0, turn=turn, deadline=int(deadline))
    await outbox.enqueue(ctx.database, connection, events)


def waiting_turns(ctx: AppContext, room: Room, session: GameSession | None, user_id: str) -> list[NotificationEvent]:
    """Returns the events that were queued for the user when the turns that now wait for them began."""
    if session is None or not _announces_turns(room):
        return []
    return [
        event
        for seat in seat_control_of(room, session).awaited
        if (turn := session.clock.seats[seat].turn) is not None
        for event in _for_seat(ctx, room, seat, NotificationKind.TURN, _turn_delay(ctx, room), turn=turn)
        if event.user_id == user_id
    ]


def _announces_turns(room: Room) -> bool:
    """Players who all share one device sit together. They are only reminded of a deadline, and told the result."""
    has_own_device = any(room.seats[seat].linked for seat in room.companion_seats)
    return has_own_device or not (room.companion_seats and room.is_one_device)


def _turn_delay(ctx: AppContext, room: Room) -> float:
    """The delay is capped, so that half of a short turn is left when its notification arrives."""
    delay = ctx.settings.notice_delay_seconds
    return delay if room.turn_seconds is None else min(delay, room.turn_seconds / 2)


def _events(ctx: AppContext, transition: Transition) -> Iterator[NotificationEvent]:
    room, before, after = transition.room, transition.before, transition.after
    wait = _turn_delay(ctx, room)
    for seat in transition.control.awaited if _announces_turns(room) else ():
        # An undo restores the turn's number, so the turn is still notified only once.
        turn = after.clock.seats[seat].turn
        if turn is not None and (before is None or before.clock.seats[seat].turn != turn):
            yield from _for_seat(ctx, room, seat, NotificationKind.TURN, wait, turn=turn)
    if transition.started and _announces_turns(room):
        for seat in room.human_seats:
            yield from _for_seat(ctx, room, seat, NotificationKind.START, wait)
    if transition.ended:
        for seat in room.human_seats - (before.match.resigned if before else frozenset()):
            yield from _for_seat(ctx, room, seat, NotificationKind.END, 0, seq=after.seq)


def _for_seat(
    ctx: AppContext, room: Room, seat: int, kind: NotificationKind, wait: float, **facts: int
) -> Iterator[NotificationEvent]:
    """Yields an event for each user who plays the seat. A shared device hears of the start and the end only once."""
    now, data = ctx.now(), {"seat": seat, **facts}
    key = "-".join(map(str, data.values()))
    for user_id in room.users_at(seat):
        if kind not in (NotificationKind.START, NotificationKind.END) or room.seat_of(user_id) == seat:
            yield NotificationEvent(user_id, room.id, kind, key, data, now, now + timedelta(seconds=wait))


def require_mail(ctx: AppContext) -> None:
    if not ctx.transports.mail_enabled:
        raise Conflict(errors.DeliveryReason.MAIL_OFF)


async def queue_invitation(
    ctx: AppContext, connection: Connection, room_id: str, invitee_id: str, inviter_name: str, rematch: bool = False
) -> None:
    """Queues an invitation, at most once per room and invitee. A rematch first waits for an answer at the table."""
    now, data = ctx.now(), {"inviter": inviter_name, "rematch": rematch}
    due = now + timedelta(seconds=ctx.settings.notice_delay_seconds if rematch else 0)
    event = NotificationEvent(invitee_id, room_id, NotificationKind.INVITATION, invitee_id, data, now, due)
    await outbox.enqueue(ctx.database, connection, [event])


async def queue_password_reset(ctx: AppContext, user_id: str, path: str, lifetime: timedelta) -> None:
    async with ctx.database.write() as connection:
        for receiver in await receivers.of_user(connection, user_id, Channel.MAIL):
            await queue_link_mail(
                ctx, connection, user_id, receiver.target, NotificationKind.RESET, path, lifetime, receiver.id
            )
    ctx.transports.outbox_changed.set()


async def queue_link_mail(
    ctx: AppContext,
    connection: Connection,
    user_id: str,
    address: str,
    kind: NotificationKind,
    path: str,
    lifetime: timedelta | None,
    receiver_id: str | None = None,
) -> None:
    """Queues a mail with a link. The outbox row keeps the link only until the mail is sent or given up."""
    data = {"to": address, "path": path, "minutes": 0 if lifetime is None else lifetime // timedelta(minutes=1)}
    route, now = receivers.route_of(Channel.MAIL, address), ctx.now()
    await outbox.add(
        connection, Notification(new_id(), route, receiver_id, Channel.MAIL, user_id, None, kind, data, now, now, now)
    )
