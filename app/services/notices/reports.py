"""The outbox as an operator sees it: no addresses, and none of a notice's content."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.errors import Refusal
from app.services.notices.reasons import as_refusal
from app.services.runtime.context import AppContext
from app.storage.notices import reports
from app.storage.notices.kinds import CHOICES, Channel, Kind
from app.storage.notices.outbox import Notice, State
from app.storage.notices.reports import Backlog

__all__ = ["Backlog", "Channel", "Kind", "State"]


# After a notice was sent or given up.
KEPT = timedelta(days=30)


class Sent(NamedTuple):
    id: str
    user_id: str
    name: str
    room_id: str | None
    kind: Kind
    channel: Channel
    state: State
    attempts: int
    created_at: datetime
    due_at: datetime
    done_at: datetime | None
    failure: Refusal | None

    @property
    def can_retry(self) -> bool:
        return self.kind in CHOICES if self.state is State.FAILED else self.state is State.WAITING and self.attempts > 0


async def backlog(site: AppContext) -> Backlog:
    async with site.database.read() as connection:
        return await reports.backlog(connection, site.now())


async def failing(site: AppContext, limit: int = 50) -> list[Sent]:
    """Those being tried again and those given up, newest first."""
    async with site.database.read() as connection:
        return [_sent(*each) for each in await reports.failing(connection, limit)]


async def of_room(site: AppContext, room_id: str, limit: int = 200) -> list[Sent]:
    """Newest first."""
    async with site.database.read() as connection:
        return [_sent(*each) for each in await reports.of_room(connection, room_id, limit)]


async def retry(site: AppContext, connection: AsyncConnection, notice_id: str) -> bool:
    """False unless it is failing, and can be sent again."""
    return notice_id.isprintable() and await reports.retry(connection, notice_id, site.now())


def _sent(notice: Notice, name: str) -> Sent:
    fields: dict[str, Any] = notice._asdict() | {"name": name, "failure": as_refusal(notice.failure)}
    return Sent(*(fields[field] for field in Sent._fields))
