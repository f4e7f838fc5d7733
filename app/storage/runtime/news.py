"""The news that users have not yet answered or dismissed."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, tuple_, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.news import STANDING, News, NewsKind
from app.storage.database import Database
from app.storage.tables.rooms import members
from app.storage.tables.runtime import news

# The stored `room_id` of news that concerns no room. A null would not count in the unique key.
_NO_ROOM = ""


class StoredNews(NamedTuple):
    id: str
    user_id: str
    kind: NewsKind
    room_id: str | None
    reason: str
    notify: bool
    created_at: datetime


_ALL = select(*(news.c[name] for name in StoredNews._fields))
_device, _owner = members.alias(), members.alias()
_OF_USER = union_all(
    _ALL.where(news.c.user_id == bindparam("wanted")),
    _ALL.join_from(_device, _owner, (_owner.c.room_id == _device.c.room_id) & (_owner.c.seat == _device.c.seat))
    .join(news, (news.c.user_id == _owner.c.user_id) & (news.c.room_id == _owner.c.room_id))
    .where(_device.c.user_id == bindparam("wanted"), _device.c.by_link, ~_owner.c.by_link),
)


async def of_user(connection: AsyncConnection, user_id: str) -> list[StoredNews]:
    """Oldest first. It includes the news of the seats that the user reaches by a private link."""
    rows = map(StoredNews._make, await connection.execute(_OF_USER, {"wanted": user_id}))
    found = (each._replace(kind=NewsKind(each.kind), room_id=each.room_id or None) for each in rows)
    return sorted(found, key=lambda each: (each.created_at, each.id))


async def add(database: Database, connection: AsyncConnection, news_id: str, item: News, now: datetime) -> bool:
    """Returns False if the same standing news is there already. Any other kind replaces its earlier item."""
    values = {"id": news_id, "reason": item.reason, "notify": item.notify, "created_at": now}
    key = {"user_id": item.user_id, "room_id": item.room_id or _NO_ROOM, "kind": item.kind}
    row = database.insert(news).values(key | values)
    if item.kind in STANDING:
        row = row.on_conflict_do_nothing()
    else:
        row = row.on_conflict_do_update(index_elements=list(key), set_=values)
    return await connection.scalar(row.returning(news.c.id)) is not None


async def remove_standing(connection: AsyncConnection, room_id: str, but: Collection[News]) -> Sequence[str]:
    """Returns the ids of the removed items."""
    kept = tuple_(news.c.user_id, news.c.kind).in_([(each.user_id, each.kind.value) for each in but])
    removal = delete(news).where(news.c.room_id == room_id, news.c.kind.in_(STANDING), ~kept)
    return (await connection.scalars(removal.returning(news.c.id))).all()


async def remove(connection: AsyncConnection, user_id: str, kinds: Collection[NewsKind], room_id: str | None) -> None:
    theirs = (news.c.user_id == user_id) & (news.c.room_id == (room_id or _NO_ROOM))
    await connection.execute(delete(news).where(theirs, news.c.kind.in_(kinds)))


async def reassign(connection: AsyncConnection, from_id: str, to_id: str) -> None:
    """Moves the news to `to_id`, except in rooms where `from_id` still has a seat."""
    other = news.alias()
    seated = select(members.c.room_id).where(members.c.user_id == from_id)
    taken = select(other.c.room_id, other.c.kind).where(other.c.user_id == to_id)
    moved = (news.c.user_id == from_id) & news.c.room_id.not_in(seated)
    await connection.execute(delete(news).where(moved, tuple_(news.c.room_id, news.c.kind).in_(taken)))
    await connection.execute(update(news).where(moved).values(user_id=to_id))
