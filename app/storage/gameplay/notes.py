"""A seat's private notes."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.gameplay import notes


async def load(connection: AsyncConnection, room_id: str, user_id: str) -> str:
    query = select(notes.c.text).where(notes.c.room_id == room_id, notes.c.user_id == user_id)
    return await connection.scalar(query) or ""


async def lock(database: Database, connection: AsyncConnection, room_id: str, user_id: str) -> str:
    """Locks the row, creating it if need be, and returns its text."""
    upsert = database.insert(notes).values(room_id=room_id, user_id=user_id, text="")
    upsert = upsert.on_conflict_do_update(index_elements=["room_id", "user_id"], set_={"text": notes.c.text})
    return await connection.scalar(upsert.returning(notes.c.text)) or ""


async def save(connection: AsyncConnection, room_id: str, user_id: str, text: str) -> None:
    """The caller has locked the row."""
    change = update(notes).where(notes.c.room_id == room_id, notes.c.user_id == user_id)
    await connection.execute(change.values(text=text))
