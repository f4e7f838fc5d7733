"""The one line that admins show to all players."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.runtime import banner


async def load(connection: AsyncConnection) -> str:
    return await connection.scalar(select(banner.c.text)) or ""


async def store(database: Database, connection: AsyncConnection, text: str) -> None:
    upsert = database.insert(banner).on_conflict_do_update(index_elements=["id"], set_={"text": text})
    await connection.execute(upsert, {"id": 1, "text": text})
