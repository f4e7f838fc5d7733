"""Private links to seats."""

from datetime import datetime

from sqlalchemy import ColumnElement, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.rooms import seat_links


def _of(room_id: str, user_id: str) -> ColumnElement[bool]:
    return (seat_links.c.room_id == room_id) & (seat_links.c.user_id == user_id)


async def add(connection: AsyncConnection, room_id: str, user_id: str, token_hash: str, now: datetime) -> None:
    row = {"token_hash": token_hash, "room_id": room_id, "user_id": user_id, "created_at": now}
    await connection.execute(insert(seat_links), row)


async def revoke(connection: AsyncConnection, room_id: str, user_id: str, keep_newest: int = 0) -> None:
    newest = select(seat_links.c.token_hash).where(_of(room_id, user_id)).order_by(seat_links.c.created_at.desc())
    kept = seat_links.c.token_hash.in_(newest.limit(keep_newest))
    await connection.execute(delete(seat_links).where(_of(room_id, user_id), ~kept))


async def owner(connection: AsyncConnection, room_id: str, token_hash: str) -> str | None:
    query = select(seat_links.c.user_id).where(seat_links.c.room_id == room_id, seat_links.c.token_hash == token_hash)
    user_id: str | None = await connection.scalar(query)
    return user_id
