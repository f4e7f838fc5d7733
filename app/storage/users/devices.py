"""Devices: guests who have no seat of their own, and only borrow seats by private links."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.tables.rooms import members
from app.storage.tables.users import users
from app.storage.users.users import COLUMNS, user_of

_borrowed, _owned, _own = members.alias(), members.alias(), members.alias()
_LOANS = _borrowed.join(
    _owned,
    (_owned.c.room_id == _borrowed.c.room_id)
    & (_owned.c.seat == _borrowed.c.seat)
    & _borrowed.c.by_link
    & ~_owned.c.by_link,
)


async def seat_owners(connection: AsyncConnection, user_id: str) -> list[User]:
    """The players whose seats this user borrows."""
    owner_ids = select(_owned.c.user_id).select_from(_LOANS).where(_borrowed.c.user_id == user_id)
    query = select(*COLUMNS).where(users.c.id.in_(owner_ids)).order_by(users.c.name_key)
    return [user_of(row) for row in await connection.execute(query)]


async def is_seatless_guest(connection: AsyncConnection, user_id: str) -> bool:
    return await connection.scalar(select(users.c.id).where(users.c.id == user_id, _seatless_guest())) is not None


async def of_player(connection: AsyncConnection, player_id: str) -> Sequence[str]:
    """The ids of the devices that borrow this player's seats, and nobody else's."""
    borrowers = select(_borrowed.c.user_id).select_from(_LOANS)
    shared = borrowers.where(_borrowed.c.user_id == users.c.id, _owned.c.user_id != player_id).exists()
    theirs = users.c.id.in_(borrowers.where(_owned.c.user_id == player_id))
    return (await connection.scalars(select(users.c.id).where(theirs, ~shared, _seatless_guest()))).all()


async def ban_with(connection: AsyncConnection, device_ids: Sequence[str], player_id: str, now: datetime) -> None:
    change = update(users).where(users.c.id.in_(device_ids), users.c.banned_at.is_(None))
    await connection.execute(change.values(banned_at=now, banned_with=player_id))


async def unban_with(connection: AsyncConnection, player_id: str) -> None:
    change = update(users).where(users.c.banned_at.is_not(None), users.c.banned_with == player_id)
    await connection.execute(change.values(banned_at=None, banned_with=None))


def _seatless_guest() -> ColumnElement[bool]:
    return users.c.account_key.is_(None) & ~exists().where(_own.c.user_id == users.c.id, ~_own.c.by_link)
