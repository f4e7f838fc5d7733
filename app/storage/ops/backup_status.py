"""When the next scheduled backup is due, and how the last one went."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.ops import backup_status
from app.storage.tables.users import users


class BackupStatus(NamedTuple):
    taken_at: datetime | None = None
    path: str | None = None
    size: int | None = None
    failure: str | None = None


async def read(connection: AsyncConnection) -> BackupStatus:
    row = (await connection.execute(select(*(backup_status.c[name] for name in BackupStatus._fields)))).first()
    return BackupStatus(*row or ())


async def site_has_users(connection: AsyncConnection) -> bool:
    return await connection.scalar(select(users.c.id).limit(1)) is not None


async def claim(
    database: Database, connection: AsyncConnection, now: datetime, retry_at: datetime, latest: datetime
) -> bool:
    """True for the one process that is to take a due backup.

    A backup that is due after `latest` is due now: the interval was shortened, or the clock was set back.
    """
    due = (backup_status.c.due_at <= now) | (backup_status.c.due_at > latest)
    insert = database.insert(backup_status).values(id=1, due_at=retry_at)
    upsert = insert.on_conflict_do_update(index_elements=["id"], set_={"due_at": retry_at}, where=due)
    return await connection.scalar(upsert.returning(backup_status.c.id)) is not None


async def record_success(connection: AsyncConnection, status: BackupStatus, next_due: datetime) -> None:
    await connection.execute(update(backup_status).values(due_at=next_due, **status._asdict()))


async def record_failure(connection: AsyncConnection, failure: str) -> None:
    await connection.execute(update(backup_status).values(failure=failure))
