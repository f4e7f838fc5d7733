"""Users: guests, accounts, companions and bots."""

from datetime import datetime
from typing import Any

from sqlalchemy import Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import DELETED, User
from app.storage.tables.users import sessions, users
from app.storage.users.name_keys import name_key

COLUMNS = (users.c.id, users.c.name, users.c.account_key, users.c.admin)


def user_of(row: Row[*tuple[Any, ...]]) -> User:
    """From a row with `COLUMNS`."""
    return User(row.id, row.name, account=row.account_key is not None, admin=row.admin)


async def add(connection: AsyncConnection, user: User, now: datetime) -> None:
    row = {"id": user.id, "bot": user.bot, "companion_of": user.companion_of, "admin": user.admin, "created_at": now}
    await connection.execute(insert(users), row | _name_columns(user))


async def by_id(connection: AsyncConnection, user_id: str) -> User | None:
    row = (await connection.execute(select(*COLUMNS).where(users.c.id == user_id))).first()
    return None if row is None else user_of(row)


async def by_account_key(connection: AsyncConnection, key: str) -> User | None:
    row = (await connection.execute(select(*COLUMNS).where(users.c.account_key == key))).first()
    return None if row is None else user_of(row)


async def is_banned(connection: AsyncConnection, user_id: str) -> bool:
    return await connection.scalar(select(users.c.banned_at).where(users.c.id == user_id)) is not None


async def make_account(connection: AsyncConnection, user: User) -> bool:
    """Returns False if the user is no longer a guest. Raises `ConstraintViolation` if the name is taken."""
    guest = (users.c.id == user.id) & users.c.account_key.is_(None) & users.c.deleted_at.is_(None)
    return bool((await connection.execute(update(users).where(guest).values(_name_columns(user)))).rowcount)


async def rename(connection: AsyncConnection, user: User) -> None:
    """Raises `ConstraintViolation` if the stored user is an account and the name is taken."""
    change = update(users).where(users.c.id == user.id, users.c.deleted_at.is_(None))
    await connection.execute(change.values(name=user.name, name_key=name_key(user.name)))
    await connection.execute(change.where(users.c.account_key.is_not(None)).values(account_key=users.c.name_key))


async def anonymize(connection: AsyncConnection, user_id: str, now: datetime) -> None:
    blank = {"name": DELETED, "name_key": "", "account_key": None, "admin": False, "deleted_at": now}
    await connection.execute(update(users).where(users.c.id == user_id).values(blank))


async def remove(connection: AsyncConnection, user_id: str) -> None:
    """Deletes the user. Raises `ConstraintViolation` if a seat or any other row refers to them."""
    await connection.execute(delete(sessions).where(sessions.c.user_id == user_id))
    await connection.execute(delete(users).where(users.c.id == user_id))


def _name_columns(user: User) -> dict[str, str | None]:
    key = name_key(user.name)
    return {"name": user.name, "name_key": key, "account_key": key if user.account else None}


async def is_admin(connection: AsyncConnection, user_id: str) -> bool:
    query = select(users.c.admin).where(users.c.id == user_id, users.c.banned_at.is_(None))
    return bool(await connection.scalar(query))


async def active_user(connection: AsyncConnection, user_id: str, account_key: str) -> User | None:
    """Finds a human by id or account key, unless banned or deleted."""
    able = users.c.bot.is_(None) & users.c.banned_at.is_(None) & users.c.deleted_at.is_(None)
    able &= users.c.companion_of.is_(None)
    query = select(users).where((users.c.id == user_id) | (users.c.account_key == account_key), able)
    # An account may be named like someone's id.
    row = (await connection.execute(query.order_by(users.c.id != user_id))).first()
    return None if row is None else User(row.id, row.name, account=row.account_key is not None)
