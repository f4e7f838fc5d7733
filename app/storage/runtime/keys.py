"""Keys that the server makes for itself, and that all its processes share."""

from collections.abc import Callable

from sqlalchemy import select

from app.storage.database import Database
from app.storage.tables.runtime import notice_keys


async def get_or_create(database: Database, name: str, make: Callable[[], str]) -> str:
    """The first process to need one makes it."""
    query = select(notice_keys.c.secret).where(notice_keys.c.name == name)
    async with database.write() as connection:
        await connection.execute(database.insert(notice_keys).values(name=name, secret=make()).on_conflict_do_nothing())
        secret: str = (await connection.execute(query)).scalar_one()
    return secret
