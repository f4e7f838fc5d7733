"""The users whom a host keeps out of a room."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.database import Database
from app.storage.tables.rooms import kept_out
from app.storage.tables.users import users
from app.storage.users.users import COLUMNS, user_of


async def add(database: Database, connection: AsyncConnection, room_id: str, user_id: str) -> None:
    await connection.execute(
        database.insert(kept_out).on_conflict_do_nothing(), {"room_id": room_id, "user_id": user_id}
    )


async def remove(connection: AsyncConnection, room_id: str, user_id: str) -> None:
    await connection.execute(delete(kept_out).where(kept_out.c.room_id == room_id, kept_out.c.user_id == user_id))


async def of_room(connection: AsyncConnection, room_id: str) -> list[User]:
    query = select(*COLUMNS).join_from(kept_out, users).where(kept_out.c.room_id == room_id)
    return [user_of(row) for row in await connection.execute(query.order_by(users.c.name_key))]
