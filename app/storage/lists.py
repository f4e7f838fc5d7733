"""Lists of rooms, newest first, a page at a time."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Status
from app.storage.rooms import Listed, has_member, load_all
from app.storage.tables import rooms


class After(NamedTuple):
    """The last room of the page before."""

    created_at: datetime
    room_id: str


async def page(
    connection: AsyncConnection,
    user_id: str | None,
    statuses: Collection[Status],
    after: After | None,
    size: int,
) -> list[Listed]:
    """A user's rooms or, without one, the public rooms."""
    whose: ColumnElement[bool] = rooms.c.public.is_(True) if user_id is None else has_member(user_id)
    ids = select(rooms.c.id).where(whose, rooms.c.status.in_(statuses))
    if after is not None:
        same_moment = (rooms.c.created_at == after.created_at) & (rooms.c.id < after.room_id)
        ids = ids.where((rooms.c.created_at < after.created_at) | same_moment)
    return await load_all(connection, ids.order_by(rooms.c.created_at.desc(), rooms.c.id.desc()).limit(size))


async def count_open_rooms(connection: AsyncConnection, user_id: str) -> int:
    query = select(func.count()).select_from(rooms).where(has_member(user_id), rooms.c.status == Status.OPEN)
    return await connection.scalar(query) or 0


async def waiting_for_server(connection: AsyncConnection) -> Sequence[str]:
    return (await connection.scalars(select(rooms.c.id).where(rooms.c.server_to_move.is_(True)))).all()
