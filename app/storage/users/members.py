"""The list of players, as one viewer may see it, and who follows whom."""

from collections.abc import Callable, Collection
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.database import Database
from app.storage.lookups import among
from app.storage.runtime import presence
from app.storage.tables.rooms import blocks
from app.storage.tables.users import follows, users
from app.storage.users.blocks import has_blocked
from app.storage.users.privacy import HAS_PROFILE, visible_to
from app.storage.users.users import COLUMNS, user_of

# A key this short is in too many names to sort them all. A longer one is in too few to walk the index for them.
_MAX_COMMON_KEY_LENGTH = 2

# `among` finds the rows of a few ids, and `in_` tests rows that were found otherwise.
_IsIn = Callable[[ColumnElement[str], Select[Any]], ColumnElement[bool]]


class Group(StrEnum):
    ALL = "all"
    ONLINE = "online"
    FOLLOWING = "following"


class Member(NamedTuple):
    user: User
    # False for a profile that is private to the viewer.
    visible: bool
    online: bool
    followed: bool
    blocked: bool


class Visibility(NamedTuple):
    """Who is looking, and who is online."""

    viewer: User | None
    now: datetime
    # The users with an open socket. None if several processes share them in the presence table.
    online_ids: Collection[str] | None

    @property
    def _viewer_id(self) -> str:
        return self.viewer.id if self.viewer else ""

    def online(self, is_in: _IsIn = ColumnElement.in_) -> ColumnElement[bool]:
        ids = self.online_ids
        connected = is_in(users.c.id, presence.user_ids(self.now)) if ids is None else users.c.id.in_(ids)
        return connected & visible_to(self.viewer) & ~has_blocked(users.c.id, self._viewer_id)

    def followed(self, is_in: _IsIn = ColumnElement.in_) -> ColumnElement[bool]:
        return is_in(users.c.id, select(follows.c.followed_id).where(follows.c.user_id == self._viewer_id))

    def members(self) -> Select[*tuple[Any, ...]]:
        facts = (visible_to(self.viewer), self.online(), self.followed(), has_blocked(self._viewer_id, users.c.id))
        labelled = (fact.label(name) for fact, name in zip(facts, Member._fields[1:], strict=True))
        return select(*COLUMNS, *labelled).where(HAS_PROFILE)


class RelationCounts(NamedTuple):
    following: int
    followers: int
    blocking: int
    blocked_by: int


async def find(
    connection: AsyncConnection, visibility: Visibility, key: str, group: Group, offset: int, limit: int
) -> list[Member]:
    """Returns those whose name key holds `key`, by name. Names that begin with it come first."""
    query = visibility.members()
    if group is Group.FOLLOWING:
        query = query.where(visibility.followed(among)).order_by(visibility.online().desc())
    else:
        query = query.where(visibility.online(among) if group is Group.ONLINE else visible_to(visibility.viewer))
    begins = (users.c.name_key >= key) & (users.c.name_key < key + "\U0010ffff")
    holds = users.c.name_key.contains(key, autoescape=True)
    if len(key) > _MAX_COMMON_KEY_LENGTH:
        query = query.where(holds).order_by(begins.desc())
    query = query.order_by(users.c.name_key, users.c.id)
    if not 0 < len(key) <= _MAX_COMMON_KEY_LENGTH:
        return [_member(row) for row in await connection.execute(query.offset(offset).limit(limit))]
    # Two queries, so that each reads the index in order and stops at the end of the page.
    rows = list(await connection.execute(query.where(begins).limit(offset + limit)))
    if missing := offset + limit - len(rows):
        rows += await connection.execute(query.where(holds, ~begins).limit(missing))
    return [_member(row) for row in rows[offset:]]


async def load(connection: AsyncConnection, visibility: Visibility, user_ids: Collection[str]) -> list[Member]:
    query = visibility.members().where(users.c.id.in_(user_ids)).order_by(users.c.name_key)
    return [_member(row) for row in await connection.execute(query)]


async def count_online(connection: AsyncConnection, visibility: Visibility) -> int:
    return await connection.scalar(select(func.count()).select_from(users).where(visibility.online(among))) or 0


async def invitable(connection: AsyncConnection, inviter: User, user_id: str, account_key: str) -> User | None:
    """An account that the inviter need not have played with: one with a public profile, or a follower."""
    is_follower = exists().where(follows.c.user_id == users.c.id, follows.c.followed_id == inviter.id)
    named = users.c.id == user_id if user_id else users.c.account_key == account_key
    row = (
        await connection.execute(select(*COLUMNS).where(named, visible_to(inviter) | (HAS_PROFILE & is_follower)))
    ).first()
    return None if row is None else user_of(row)


async def followed_by(connection: AsyncConnection, user_id: str, limit: int) -> list[User]:
    query = select(*COLUMNS).join(follows, follows.c.followed_id == users.c.id)
    query = query.where(follows.c.user_id == user_id, visible_to(None)).order_by(users.c.name_key).limit(limit)
    return [user_of(row) for row in await connection.execute(query)]


async def follow(database: Database, connection: AsyncConnection, user_id: str, other_id: str) -> None:
    insert = database.insert(follows).on_conflict_do_nothing()
    await connection.execute(insert, {"user_id": user_id, "followed_id": other_id})


async def unfollow(connection: AsyncConnection, user_id: str, other_id: str) -> None:
    await connection.execute(delete(follows).where(follows.c.user_id == user_id, follows.c.followed_id == other_id))


async def relation_counts(connection: AsyncConnection, user_id: str) -> RelationCounts:
    columns = (follows.c.user_id, follows.c.followed_id, blocks.c.user_id, blocks.c.blocked_id)
    counts = (select(func.count()).where(column == user_id).scalar_subquery() for column in columns)
    return RelationCounts(*(await connection.execute(select(*counts))).one())


def _member(row: Row[*tuple[Any, ...]]) -> Member:
    return Member(user_of(row), bool(row.visible), bool(row.online), bool(row.followed), bool(row.blocked))
