"""The outbox as an operator sees it, without addresses or message content."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from app.domain.errors import Refusal
from app.services.notifications.errors import as_refusal
from app.services.runtime.context import AppContext
from app.storage.database import Connection
from app.storage.notifications import outbox_status
from app.storage.notifications.kinds import OPTIONAL_KINDS, Channel, NotificationKind
from app.storage.notifications.outbox import DeliveryState, Notification
from app.storage.notifications.outbox_status import OutboxBacklog

__all__ = ["Channel", "DeliveryState", "NotificationKind", "OutboxBacklog"]


# How long a notification is kept after it was sent or given up.
RETENTION = timedelta(days=30)


class OutboxEntry(NamedTuple):
    id: str
    user_id: str
    name: str
    room_id: str | None
    kind: NotificationKind
    channel: Channel
    state: DeliveryState
    attempts: int
    created_at: datetime
    due_at: datetime
    done_at: datetime | None
    failure: Refusal | None

    @property
    def is_given_up(self) -> bool:
        return self.state is DeliveryState.FAILED

    @property
    def can_retry(self) -> bool:
        if self.is_given_up:
            return self.kind in OPTIONAL_KINDS
        return self.state is DeliveryState.WAITING and self.attempts > 0


async def backlog(ctx: AppContext) -> OutboxBacklog:
    async with ctx.database.read() as connection:
        return await outbox_status.backlog(connection, ctx.now())


async def failing(ctx: AppContext, limit: int = 50) -> list[OutboxEntry]:
    """Returns the notifications that are being retried or were given up, newest first."""
    async with ctx.database.read() as connection:
        return [_entry(*each) for each in await outbox_status.failing(connection, limit)]


async def of_room(ctx: AppContext, room_id: str, limit: int = 200) -> list[OutboxEntry]:
    """Newest first."""
    async with ctx.database.read() as connection:
        return [_entry(*each) for each in await outbox_status.of_room(connection, room_id, limit)]


async def retry(ctx: AppContext, connection: Connection, notification_id: str) -> bool:
    """Makes a failing notification due now. Returns False if it cannot be retried."""
    return notification_id.isprintable() and await outbox_status.retry(connection, notification_id, ctx.now())


def _entry(notification: Notification, name: str) -> OutboxEntry:
    fields: dict[str, Any] = notification._asdict() | {"name": name, "failure": as_refusal(notification.failure)}
    return OutboxEntry(*(fields[field] for field in OutboxEntry._fields))
