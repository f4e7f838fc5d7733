"""Keys that the server makes for itself, and that all its processes share."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.runtime import notice_keys


async def find(connection: AsyncConnection, name: str) -> str | None:
    secret: str | None = await connection.scalar(select(notice_keys.c.secret).where(notice_keys.c.name == name))
    return secret


async def get_or_create(database: Database, connection: AsyncConnection, name: str, new_secret: str) -> str:
    """The first process to need a key stores its own; the others get that one."""
    await connection.execute(database.insert(notice_keys).values(name=name, secret=new_secret).on_conflict_do_nothing())
    return await find(connection, name) or new_secret
