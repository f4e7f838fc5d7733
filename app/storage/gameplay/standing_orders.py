"""Standing orders, phases passed ahead of time, and queued moves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.gameplay import orders


class QueuedMoves(TypedDict):
    # The log row with which they were queued.
    seq: int
    # Each group is played as one change.
    groups: list[list[str]]


class SeatOrders(NamedTuple):
    room_id: str
    seat: int
    user_id: str
    choices: Mapping[str, str]
    passes: Sequence[str]
    queued: QueuedMoves | None = None


async def in_room(connection: AsyncConnection, room_id: str) -> list[SeatOrders]:
    return [SeatOrders(*row) for row in await connection.execute(select(orders).where(orders.c.room_id == room_id))]


async def of_seat(connection: AsyncConnection, room_id: str, seat: int, user_id: str) -> SeatOrders:
    """Returns empty orders if this holder of the seat has given none."""
    query = select(orders).where(orders.c.room_id == room_id, orders.c.seat == seat, orders.c.user_id == user_id)
    row = (await connection.execute(query)).first()
    return SeatOrders(room_id, seat, user_id, {}, ()) if row is None else SeatOrders(*row)


async def of_user(connection: AsyncConnection, user_id: str) -> list[SeatOrders]:
    return [SeatOrders(*row) for row in await connection.execute(select(orders).where(orders.c.user_id == user_id))]


async def replace(connection: AsyncConnection, given: SeatOrders) -> None:
    """The caller has locked the room's row."""
    await connection.execute(delete(orders).where(orders.c.room_id == given.room_id, orders.c.seat == given.seat))
    await connection.execute(insert(orders).values(given._asdict()))


async def clear_passes_and_queues(connection: AsyncConnection, room_id: str) -> None:
    await connection.execute(update(orders).where(orders.c.room_id == room_id).values(passes=[], queued=None))


async def forget(connection: AsyncConnection, user_id: str) -> None:
    await connection.execute(delete(orders).where(orders.c.user_id == user_id))
