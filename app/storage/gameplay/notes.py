"""A seat's private notes."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.gameplay import notes


async def load(connection: AsyncConnection, room_id: str, user_id: str) -> str:
    query = select(notes.c.text).where(notes.c.room_id == room_id, notes.c.user_id == user_id)
    return await connection.scalar(query) or ""


async def save(database: Database, connection: AsyncConnection, room_id: str, user_id: str, text: str) -> None:
    upsert = database.insert(notes).on_conflict_do_update(index_elements=["room_id", "user_id"], set_={"text": text})
    await connection.execute(upsert, {"room_id": room_id, "user_id": user_id, "text": text})
