"""Game records that people uploaded in order to look through them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.gameplay import uploads
from app.storage.tables.reviews import reviews


class Upload(NamedTuple):
    content: str
    at: datetime


async def add(connection: AsyncConnection, upload_id: str, content: str, now: datetime) -> None:
    await connection.execute(insert(uploads), {"id": upload_id, "content": content, "created_at": now})


async def load(connection: AsyncConnection, upload_id: str) -> Upload | None:
    row = (await connection.execute(select(uploads).where(uploads.c.id == upload_id))).first()
    return None if row is None else Upload(row.content, row.created_at)


async def delete_older(connection: AsyncConnection, than: datetime) -> None:
    """Their reviews go with them."""
    expired = uploads.c.created_at <= than
    await connection.execute(delete(reviews).where(reviews.c.id.in_(select(uploads.c.id).where(expired))))
    await connection.execute(delete(uploads).where(expired))
