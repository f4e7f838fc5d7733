"""The outbox as an operator, or an export, sees it."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.notifications.kinds import OPTIONAL_KINDS
from app.storage.notifications.outbox import COLUMNS, WAITING, DeliveryState, Notification, notification_of
from app.storage.tables.notifications import outbox
from app.storage.tables.users import users

_GIVEN_UP = outbox.c.state == DeliveryState.FAILED.value
_FAILING = _GIVEN_UP | (WAITING & (outbox.c.attempts > 0))


class OutboxBacklog(NamedTuple):
    # All unsent notifications, and those of them that are due.
    waiting: int
    due: int
    # Being tried again, or given up.
    failing: int
    oldest_due: datetime | None


async def backlog(connection: AsyncConnection, now: datetime) -> OutboxBacklog:
    due, count = WAITING & (outbox.c.due_at <= now), func.count()
    oldest = func.min(outbox.c.due_at).filter(due)
    query = select(count.filter(WAITING), count.filter(due), count.filter(_FAILING), oldest)
    return OutboxBacklog(*(await connection.execute(query.where(WAITING | _GIVEN_UP))).one())


async def failing(connection: AsyncConnection, limit: int) -> list[tuple[Notification, str]]:
    return await _newest(connection, _FAILING, limit)


async def of_room(connection: AsyncConnection, room_id: str, limit: int) -> list[tuple[Notification, str]]:
    return await _newest(connection, outbox.c.room_id == room_id, limit)


async def of_user(connection: AsyncConnection, user_id: str) -> list[tuple[Notification, str]]:
    return await _newest(connection, outbox.c.user_id == user_id, None)


async def retry(connection: AsyncConnection, notification_id: str, now: datetime) -> bool:
    # A mail with a private link loses the link when it is given up.
    possible = _FAILING & (WAITING | outbox.c.kind.in_(OPTIONAL_KINDS))
    change = update(outbox).where(outbox.c.id == notification_id, possible)
    return bool(
        (await connection.execute(change.values(state=DeliveryState.WAITING, due_at=now, done_at=None))).rowcount
    )


async def _newest(
    connection: AsyncConnection, condition: ColumnElement[bool], limit: int | None
) -> list[tuple[Notification, str]]:
    """Returns the newest matching notifications, each with its recipient's name."""
    query = select(*COLUMNS, users.c.name).join(users, users.c.id == outbox.c.user_id).where(condition)
    rows = await connection.execute(query.order_by(outbox.c.created_at.desc(), outbox.c.id).limit(limit))
    return [(notification_of(row), row.name) for row in rows]
