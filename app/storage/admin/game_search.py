"""Room search with keyset pagination. Each status is read in index order, so a page's cost is constant."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, String, func, literal, or_, select, tuple_, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import DefaultTitle, Status
from app.storage.admin.raw_log import LAST_SEQ
from app.storage.rooms.rooms import ListedRoom, load_all
from app.storage.rooms.search_index import has_word_prefix
from app.storage.tables.base import UTCDateTime
from app.storage.tables.rooms import members, rooms
from app.storage.tables.users import users

STUCK_AFTER = timedelta(minutes=2)
STALLED_AFTER = timedelta(days=3)


class Trouble(StrEnum):
    # A bot's move or a timeout is overdue.
    STUCK = "stuck"
    # Nobody moves, and no deadline will end the wait.
    STALLED = "stalled"
    HALTED = "halted"
    SET_ASIDE = "set_aside"


class SortOrder(StrEnum):
    NEWEST = "newest"
    OLDEST = "oldest"
    ACTIVE = "active"
    IDLE = "idle"


@dataclass(frozen=True)
class Search:
    words: frozenset[str] = frozenset()
    # The words of each default title. They are not indexed, since they depend on the language.
    title_words: Mapping[DefaultTitle, set[str]] = field(default_factory=dict)
    player_id: str | None = None
    status: Status | None = None
    game: str | None = None
    rated: bool | None = None
    trouble: Trouble | None = None
    # Bounds on the room's creation time.
    since: datetime | None = None
    before: datetime | None = None
    sort: SortOrder = SortOrder.NEWEST


class CurrentTime(NamedTuple):
    wall: datetime
    site_time: float


class SearchCursor(NamedTuple):
    """A room's position in the requested sort order."""

    at: datetime
    room_id: str


class SearchResult(NamedTuple):
    listed: ListedRoom
    cursor: SearchCursor
    # When the turn, or the status, last changed.
    waiting_since: datetime
    set_aside: bool
    seq: int


async def find(
    connection: AsyncConnection, search: Search, now: CurrentTime, after: SearchCursor | None, size: int
) -> list[SearchResult]:
    cursors = [SearchCursor(*row) for row in await connection.execute(_cursors(search, now, after, size))]
    if not cursors:
        return []
    wanted = rooms.c.id.in_([cursor.room_id for cursor in cursors])
    listed = {each.room.id: each for each in await load_all(connection, select(rooms.c.id).where(wanted))}
    details = select(rooms.c.id, rooms.c.waiting_since, rooms.c.set_aside, LAST_SEQ).where(wanted)
    more = {row[0]: row[1:] for row in await connection.execute(details)}
    # A room whose status changed during the query may have come twice.
    unique = {cursor.room_id: cursor for cursor in cursors}.values()
    return [SearchResult(listed[cursor.room_id], cursor, *more[cursor.room_id]) for cursor in unique]


async def count_in_trouble(connection: AsyncConnection, trouble: Trouble, now: CurrentTime, limit: int) -> int:
    some = select(literal(1)).where(_in_trouble(trouble, now)).limit(limit).subquery()
    return await connection.scalar(select(func.count()).select_from(some)) or 0


def _cursors(search: Search, now: CurrentTime, after: SearchCursor | None, size: int) -> Select[Any, Any]:
    column = rooms.c.created_at if search.sort in (SortOrder.NEWEST, SortOrder.OLDEST) else rooms.c.waiting_since
    backwards = search.sort in (SortOrder.NEWEST, SortOrder.ACTIVE)

    def first_of(query: Select[Any, Any]) -> Select[Any, Any]:
        order = (each.desc() if backwards else each for each in query.selected_columns)
        return query.order_by(*order).limit(literal(size, literal_execute=True))

    query = select(column, rooms.c.id).where(*_conditions(search, now))
    if after is not None:
        own, last = tuple_(column, rooms.c.id), tuple_(literal(after.at, UTCDateTime), literal(after.room_id))
        query = query.where(own < last if backwards else own > last)
    running = search.trouble not in (None, Trouble.SET_ASIDE)
    statuses = [search.status] if search.status else [Status.PLAYING] if running else Status
    parts = [select(first_of(query.where(rooms.c.status == _literal(status))).subquery()) for status in statuses]
    return first_of(select(union_all(*parts).subquery()))


def _conditions(search: Search, now: CurrentTime) -> list[ColumnElement[bool]]:
    conditions = [_has_word(search, word) for word in sorted(search.words)]
    if search.player_id is not None:
        conditions.append(
            rooms.c.id.in_(select(members.c.room_id).where(members.c.user_id == _literal(search.player_id)))
        )
    if search.game is not None:
        conditions.append(rooms.c.game == _literal(search.game))
    if search.rated is not None:
        conditions.append(rooms.c.rated if search.rated else ~rooms.c.rated)
    if search.trouble is not None:
        conditions.append(_in_trouble(search.trouble, now))
    if search.since is not None:
        conditions.append(rooms.c.created_at >= search.since)
    if search.before is not None:
        conditions.append(rooms.c.created_at < search.before)
    return conditions


def _has_word(search: Search, prefix: str) -> ColumnElement[bool]:
    titles = [title for title, words in search.title_words.items() if any(word.startswith(prefix) for word in words)]
    return or_(has_word_prefix(prefix), *map(_has_default_title, titles))


def _has_default_title(title: DefaultTitle) -> ColumnElement[bool]:
    """`Room.default_title` in SQL."""
    in_room = members.c.room_id == rooms.c.id
    has_host = select(members).where(in_room, members.c.user_id == rooms.c.host_id).exists()
    if title.closed:
        return (rooms.c.name == "") & ~has_host
    is_bot = (users.c.id == members.c.user_id) & users.c.bot.is_not(None)
    bots = select(func.count()).select_from(members.join(users, is_bot)).where(in_room).scalar_subquery()
    opponents = rooms.c.seat_count - 1
    fits = (opponents == title.bots) & (bots == title.bots) if title.bots else bots != opponents
    return (rooms.c.name == "") & has_host & fits


def _in_trouble(trouble: Trouble, now: CurrentTime) -> ColumnElement[bool]:
    running = (rooms.c.status == _literal(Status.PLAYING)) & ~rooms.c.set_aside
    match trouble:
        case Trouble.STUCK:
            no_move = rooms.c.server_to_move & (rooms.c.waiting_since < now.wall - STUCK_AFTER)
            return running & (no_move | (rooms.c.due < now.site_time - STUCK_AFTER.total_seconds()))
        case Trouble.STALLED:
            untimed = rooms.c.turn_seconds.is_(None) & rooms.c.clock_seconds.is_(None)
            no_end = (untimed | rooms.c.halted) & ~rooms.c.server_to_move
            return running & no_end & (rooms.c.waiting_since < now.wall - STALLED_AFTER)
        case Trouble.HALTED:
            return running & rooms.c.halted
        case Trouble.SET_ASIDE:
            return rooms.c.set_aside & (rooms.c.status != _literal(Status.ABANDONED))


def _literal(text: str) -> ColumnElement[str]:
    """Inlines the value in the SQL. With a bound parameter, Postgres would use one plan for rare and common values."""
    return literal(str(text), String, literal_execute=True)
