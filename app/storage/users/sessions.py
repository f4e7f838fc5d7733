"""Sessions, by the hashes of their tokens."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.tables.users import admission, sessions, users
from app.storage.users.users import COLUMNS, user_of

_USED_AT = func.coalesce(sessions.c.used_at, sessions.c.created_at)
# Every request runs this, so one query loads all that the access check needs.
_BY_HASH = (
    select(*COLUMNS, users.c.banned_at, _USED_AT.label("used_at"))
    .add_columns(select(admission.c.accounts_required).scalar_subquery().label("accounts_required"))
    .join_from(sessions, users)
    .where(sessions.c.token_hash == bindparam("wanted"))
)


class UserSession(NamedTuple):
    user: User
    banned: bool
    used_at: datetime
    accounts_required: bool


async def add(connection: AsyncConnection, user_id: str, token_hash: str, now: datetime) -> None:
    await connection.execute(insert(sessions), {"token_hash": token_hash, "user_id": user_id, "created_at": now})


async def find(connection: AsyncConnection, token_hash: str) -> UserSession | None:
    row = (await connection.execute(_BY_HASH, {"wanted": token_hash})).first()
    return (
        None
        if row is None
        else UserSession(user_of(row), bool(row.banned_at), row.used_at, bool(row.accounts_required))
    )


async def touch(connection: AsyncConnection, token_hash: str, now: datetime) -> None:
    await connection.execute(update(sessions).where(sessions.c.token_hash == token_hash).values(used_at=now))


async def end(connection: AsyncConnection, token_hash: str) -> None:
    await connection.execute(delete(sessions).where(sessions.c.token_hash == token_hash))


async def end_all(connection: AsyncConnection, user_id: str) -> None:
    await connection.execute(delete(sessions).where(sessions.c.user_id == user_id))


async def end_unused(connection: AsyncConnection, user_id: str, since: datetime) -> None:
    await connection.execute(delete(sessions).where(sessions.c.user_id == user_id, since >= _USED_AT))
