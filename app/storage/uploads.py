"""Game records that people uploaded in order to look through them."""

from datetime import datetime

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables import uploads


async def add(connection: AsyncConnection, upload_id: str, content: str, now: datetime) -> None:
    await connection.execute(insert(uploads), {"id": upload_id, "content": content, "created_at": now})


async def content(connection: AsyncConnection, upload_id: str, newer_than: datetime) -> str | None:
    query = select(uploads.c.content).where(uploads.c.id == upload_id, uploads.c.created_at > newer_than)
    found: str | None = await connection.scalar(query)
    return found


async def forget_older(connection: AsyncConnection, than: datetime) -> None:
    await connection.execute(delete(uploads).where(uploads.c.created_at <= than))
