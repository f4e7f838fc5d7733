"""The notification outbox: enqueueing, leasing and storing delivery results."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    ColumnElement,
    Insert,
    Integer,
    String,
    bindparam,
    delete,
    insert,
    literal,
    select,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.notifications.kinds import Channel, Failure, NotificationKind, as_bits
from app.storage.tables import UTCDateTime
from app.storage.tables.notifications import outbox, receivers
from app.storage.tables.rooms import invitations

LEASE = timedelta(seconds=15)


class DeliveryState(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


class NotificationEvent(NamedTuple):
    """An event that becomes one notification for each of the user's receivers that wants its kind."""

    user_id: str
    room_id: str | None
    kind: NotificationKind
    # Deduplication key among the room's events of this kind.
    key: str
    data: Mapping[str, Any]
    at: datetime
    due_at: datetime


class Notification(NamedTuple):
    id: str
    route: str
    receiver_id: str | None
    channel: Channel
    user_id: str
    room_id: str | None
    kind: NotificationKind
    data: Mapping[str, Any]
    created_at: datetime
    ready_at: datetime
    due_at: datetime
    state: DeliveryState = DeliveryState.WAITING
    attempts: int = 0
    done_at: datetime | None = None
    failure: Failure | None = None
    message_id: str | None = None


COLUMNS = [outbox.c[name] for name in Notification._fields]
WAITING = outbox.c.state == DeliveryState.WAITING.value
_RESULT_COLUMNS = ("data", "due_at", "state", "attempts", "done_at", "failure", "message_id")


def notification_of(row: Sequence[Any]) -> Notification:
    notification = Notification(*row[: len(COLUMNS)])
    return notification._replace(
        channel=Channel(notification.channel),
        kind=NotificationKind(notification.kind),
        state=DeliveryState(notification.state),
    )


async def enqueue(database: Database, connection: AsyncConnection, events: Sequence[NotificationEvent]) -> None:
    """Enqueues the events in one statement, as it runs in a move's transaction.

    A user without receivers gets no row.
    """
    if events:
        await connection.execute(enqueue_statement(database), [enqueue_parameters(each) for each in events])


def enqueue_parameters(each: NotificationEvent) -> dict[str, object]:
    return {
        "user": each.user_id,
        "room": each.room_id,
        "about": each.kind.value,
        "bit": as_bits([each.kind]),
        "id_suffix": f"-{each.room_id}-{each.kind}-{each.key}",
        "facts": each.data,
        "at": each.at,
        "due": each.due_at,
    }


@lru_cache(maxsize=2)
def enqueue_statement(database: Database, *conditions: ColumnElement[bool]) -> Insert:
    at, due = bindparam("at", type_=UTCDateTime), bindparam("due", type_=UTCDateTime)
    values: dict[str, ColumnElement[Any]] = {
        "id": receivers.c.route + bindparam("id_suffix", type_=String),
        "route": receivers.c.route,
        "receiver_id": receivers.c.id,
        "channel": receivers.c.channel,
        "user_id": receivers.c.user_id,
        "room_id": bindparam("room", type_=String),
        "kind": bindparam("about", type_=String),
        "data": bindparam("facts", type_=JSON),
        "state": literal(DeliveryState.WAITING.value),
        "attempts": literal(0),
        "created_at": at,
        "leased_until": at,
        "ready_at": due,
        "due_at": due,
    }
    wants = receivers.c.kinds.bitwise_and(bindparam("bit", type_=Integer)) != 0
    rows = select(*values.values()).where(receivers.c.user_id == bindparam("user"), wants, ~receivers.c.gone)
    return database.insert(outbox).from_select(list(values), rows.where(*conditions)).on_conflict_do_nothing()


async def add(connection: AsyncConnection, notification: Notification) -> None:
    await connection.execute(insert(outbox), notification._asdict() | {"leased_until": notification.created_at})


_FREE = WAITING & (outbox.c.due_at <= bindparam("now")) & (outbox.c.leased_until <= bindparam("now"))
_ANY_DUE = select(outbox.c.id).where(_FREE).limit(1)
_THREAD = (
    select(outbox.c.message_id)
    .where(outbox.c.room_id == bindparam("room"), outbox.c.receiver_id == bindparam("receiver"))
    .where(outbox.c.message_id.is_not(None))
    .order_by(outbox.c.done_at)
)


async def any_due(connection: AsyncConnection, now: datetime) -> bool:
    return await connection.scalar(_ANY_DUE, {"now": now}) is not None


async def due_routes(
    connection: AsyncConnection, channel: Channel, limit: int, busy: Collection[str], now: datetime
) -> set[str]:
    """The routes whose notifications have been due the longest."""
    oldest = select(outbox.c.route).where(_FREE, outbox.c.channel == channel, outbox.c.route.not_in(busy))
    return set(await connection.scalars(oldest.order_by(outbox.c.due_at).limit(limit), {"now": now}))


async def claim(connection: AsyncConnection, routes: Collection[str], now: datetime) -> list[Notification]:
    """Leases everything that is due on these routes, so that a digest is whole. Each row goes to one caller."""
    change = update(outbox).where(_unlocked(_FREE & outbox.c.route.in_(routes))).values(leased_until=now + LEASE)
    rows = await connection.execute(change.returning(*COLUMNS), {"now": now})
    return sorted(map(notification_of, rows), key=lambda notification: (notification.created_at, notification.id))


async def lease(connection: AsyncConnection, notification_ids: Collection[str], until: datetime) -> None:
    if notification_ids:
        await connection.execute(
            update(outbox).where(_unlocked(outbox.c.id.in_(notification_ids))).values(leased_until=until)
        )


async def save_results(connection: AsyncConnection, notifications: Collection[Notification], now: datetime) -> None:
    """Stores the notifications' delivery results, and ends their leases."""
    rows = [
        {"notification_id": notification.id, "leased_until": now}
        | {name: getattr(notification, name) for name in _RESULT_COLUMNS}
        for notification in notifications
    ]
    if rows:
        await connection.execute(update(outbox).where(outbox.c.id == bindparam("notification_id"), WAITING), rows)


async def drop(connection: AsyncConnection, notification_ids: Collection[str]) -> None:
    if notification_ids:
        await connection.execute(delete(outbox).where(outbox.c.id.in_(notification_ids), WAITING))


async def drop_event(connection: AsyncConnection, room_id: str, kind: NotificationKind, key: str) -> None:
    """Drops an event's unsent notifications. It skips those that a worker is writing, so that it never waits."""
    theirs = (outbox.c.room_id == room_id) & outbox.c.id.endswith(f"-{kind}-{key}")
    await connection.execute(delete(outbox).where(_unlocked(WAITING & theirs)))


async def reschedule(connection: AsyncConnection, user_id: str) -> None:
    """Makes the notifications that quiet hours or a digest postponed due for another check."""
    postponed = WAITING & (outbox.c.user_id == user_id) & (outbox.c.attempts == 0)
    await connection.execute(update(outbox).where(_unlocked(postponed)).values(due_at=outbox.c.ready_at))


async def thread(connection: AsyncConnection, notification: Notification) -> Sequence[str]:
    """Returns the Message-IDs of this receiver's earlier mails about the game, oldest first."""
    return (
        await connection.scalars(_THREAD, {"room": notification.room_id, "receiver": notification.receiver_id})
    ).all()


async def latest(connection: AsyncConnection, user_id: str, kind: NotificationKind) -> Notification | None:
    query = select(*COLUMNS).where(outbox.c.user_id == user_id, outbox.c.kind == kind)
    row = (await connection.execute(query.order_by(outbox.c.created_at.desc()).limit(1))).first()
    return None if row is None else notification_of(row)


async def reassign(connection: AsyncConnection, receiver_ids: Collection[str], user_id: str) -> None:
    await connection.execute(update(outbox).where(outbox.c.receiver_id.in_(receiver_ids)).values(user_id=user_id))


async def remove_of_user(connection: AsyncConnection, user_id: str) -> None:
    """Deletes the user's notifications, and the invitations they sent, which contain their name."""
    await connection.execute(delete(outbox).where(outbox.c.user_id == user_id))
    invited = select(invitations.c.room_id, invitations.c.user_id).where(invitations.c.inviter_id == user_id)
    theirs = tuple_(outbox.c.room_id, outbox.c.user_id).in_(invited)
    await connection.execute(delete(outbox).where(outbox.c.kind == NotificationKind.INVITATION, theirs))


async def delete_done(connection: AsyncConnection, before: datetime) -> None:
    done = outbox.c.state.in_([DeliveryState.SENT, DeliveryState.FAILED]) & (outbox.c.due_at < before)
    await connection.execute(delete(outbox).where(_unlocked(done)))


def _unlocked(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    return outbox.c.id.in_(select(outbox.c.id).where(condition).with_for_update(skip_locked=True).correlate(None))
