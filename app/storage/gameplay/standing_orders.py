"""Standing orders, and phases passed ahead of time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.gameplay import orders


class SeatOrders(NamedTuple):
    room_id: str
    seat: int
    user_id: str
    choices: Mapping[str, str]
    passes: Sequence[str]


async def in_room(connection: AsyncConnection, room_id: str) -> list[SeatOrders]:
    return [SeatOrders(*row) for row in await connection.execute(select(orders).where(orders.c.room_id == room_id))]


async def of_user(connection: AsyncConnection, user_id: str) -> list[SeatOrders]:
    return [SeatOrders(*row) for row in await connection.execute(select(orders).where(orders.c.user_id == user_id))]


async def replace(connection: AsyncConnection, given: SeatOrders) -> None:
    """The caller has locked the room's row."""
    await connection.execute(delete(orders).where(orders.c.room_id == given.room_id, orders.c.seat == given.seat))
    await connection.execute(insert(orders).values(given._asdict()))


async def clear_passes(connection: AsyncConnection, room_id: str) -> None:
    await connection.execute(update(orders).where(orders.c.room_id == room_id).values(passes=[]))


async def forget(connection: AsyncConnection, user_id: str) -> None:
    await connection.execute(delete(orders).where(orders.c.user_id == user_id))
