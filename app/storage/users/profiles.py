"""Queries for user profiles, and for admins to search and moderate users."""

from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, select, true, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.tables.rooms import rooms
from app.storage.tables.users import users


class Profile(NamedTuple):
    id: str
    name: str
    account: bool
    admin: bool
    created_at: datetime
    banned_at: datetime | None
    muted_until: datetime | None
    deleted: bool
    private: bool

    @property
    def user(self) -> User:
        return User(self.id, self.name, account=self.account, admin=self.admin)

    @property
    def can_be_banned(self) -> bool:
        return not self.admin

    @property
    def can_be_admin(self) -> bool:
        return self.account and self.banned_at is None

    def is_muted(self, now: datetime) -> bool:
        return self.muted_until is not None and self.muted_until > now


class UserGroup(StrEnum):
    ALL = "all"
    ACCOUNTS = "accounts"
    ADMINS = "admins"
    MUTED = "muted"
    BANNED = "banned"


_HUMANS = select(users).where(users.c.bot.is_(None))


async def load(connection: AsyncConnection, user_id: str) -> Profile | None:
    row = (await connection.execute(_HUMANS.where(users.c.id == user_id))).first()
    return None if row is None else _profile(row)


async def find(
    connection: AsyncConnection, key: str, group: UserGroup, now: datetime, after_id: str | None, size: int
) -> list[Profile]:
    """Returns the users whose name key begins with `key`, by name; without a key, newest first."""
    query = _HUMANS.where(users.c.companion_of.is_(None), _in_group(group, now))
    order = users.c.name_key if key else users.c.created_at
    if key:
        query = query.where(order >= key, order < key + "\U0010ffff").order_by(order, users.c.id)
    else:
        query = query.order_by(order.desc(), users.c.id.desc())
    if after_id and (last := await connection.scalar(select(order).where(users.c.id == after_id))) is not None:
        place = tuple_(order, users.c.id)
        query = query.where(place > (last, after_id) if key else place < (last, after_id))
    return [_profile(row) for row in await connection.execute(query.limit(size))]


async def is_in_use(connection: AsyncConnection) -> bool:
    """Whether there is any room, or any user but admins."""
    found = select(rooms.c.id).exists() | select(users.c.id).where(~users.c.admin).exists()
    return bool(await connection.scalar(select(found)))


async def lock_admins(connection: AsyncConnection) -> set[str]:
    """Locks the admins' rows and returns their ids, so that two admins cannot demote each other at once."""
    query = select(users.c.id).where(users.c.admin, users.c.banned_at.is_(None)).order_by(users.c.id)
    return set(await connection.scalars(query.with_for_update(key_share=True)))


async def lock(connection: AsyncConnection, user_id: str) -> Profile | None:
    row = (await connection.execute(_HUMANS.where(users.c.id == user_id).with_for_update(key_share=True))).first()
    return None if row is None else _profile(row)


async def update_flags(connection: AsyncConnection, user_id: str, **columns: bool | datetime | None) -> None:
    await connection.execute(update(users).where(users.c.id == user_id).values(columns))


def _in_group(group: UserGroup, now: datetime) -> ColumnElement[bool]:
    groups: dict[UserGroup, ColumnElement[bool]] = {
        UserGroup.ALL: true(),
        UserGroup.ACCOUNTS: users.c.account_key.is_not(None),
        UserGroup.ADMINS: users.c.admin == true(),
        UserGroup.MUTED: users.c.muted_until > now,
        UserGroup.BANNED: users.c.banned_at.is_not(None),
    }
    return groups[group]


def _profile(row: Row[Any]) -> Profile:
    account, deleted = row.account_key is not None, row.deleted_at is not None
    return Profile(
        row.id, row.name, account, row.admin, row.created_at, row.banned_at, row.muted_until, deleted, row.private
    )
