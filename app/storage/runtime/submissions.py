"""Requests that carry an idempotency key, and the responses that they got."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.runtime import submissions


class StoredSubmission(NamedTuple):
    # None while the request is being handled.
    response: bytes | None


async def insert(database: Database, connection: AsyncConnection, submission_id: str, until: datetime) -> bool:
    """False if the submission exists already."""
    statement = database.insert(submissions).values(id=submission_id, until=until).on_conflict_do_nothing()
    return (await connection.execute(statement.returning(submissions.c.id))).first() is not None


async def find(connection: AsyncConnection, submission_id: str) -> StoredSubmission | None:
    row = (await connection.execute(select(submissions.c.response).where(submissions.c.id == submission_id))).first()
    return None if row is None else StoredSubmission(row.response)


async def set_response(connection: AsyncConnection, submission_id: str, response: bytes) -> None:
    await connection.execute(update(submissions).where(submissions.c.id == submission_id).values(response=response))


async def remove(connection: AsyncConnection, submission_id: str) -> None:
    await connection.execute(delete(submissions).where(submissions.c.id == submission_id))


async def delete_expired(connection: AsyncConnection, now: datetime) -> None:
    past = select(submissions.c.id).where(submissions.c.until <= now).with_for_update(skip_locked=True)
    await connection.execute(delete(submissions).where(submissions.c.id.in_(past)))
