"""Lists and counts of rooms."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Row, Select, Subquery, bindparam, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.pace import MIN_SLOW_TURN_SECONDS, Pace
from app.domain.room import Status
from app.storage.lookups import among
from app.storage.rooms.rooms import ListedRoom, has_member, load_all
from app.storage.tables.rooms import invitations, members, rooms
from app.storage.tables.users import users

# A room that was closed before its game began is abandoned too, but has no log.
_ENDED = (rooms.c.status == Status.FINISHED) | ((rooms.c.status == Status.ABANDONED) & (rooms.c.summary_seq > 0))
STARTED = (rooms.c.status == Status.PLAYING) | _ENDED
# Bounds the scan, so that a filter that matches few rooms does not read them all.
_ROOMS_SEARCHED = 2000
_UNFINISHED = rooms.c.status.in_((Status.OPEN, Status.PLAYING))
_LISTED = (Status.OPEN, Status.PLAYING, Status.FINISHED)
_USERS_PER_QUERY = 500
_mine, _owner, _played = members.alias(), members.alias(), members.alias()
_MY_RUNNING_GAMES = (
    select(rooms.c.id).join(members).where(members.c.user_id == bindparam("wanted"), rooms.c.status == Status.PLAYING)
)
_IS_MY_COMPANION = (
    select(users.c.id)
    .join(_owner, _owner.c.user_id == users.c.companion_of)
    .where(users.c.id == _played.c.user_id, _owner.c.room_id == _mine.c.room_id, _owner.c.seat == _mine.c.seat)
    .exists()
)
_WAITING = (
    select(rooms.c.id, rooms.c.deadlines, _played.c.seat)
    .join_from(_mine, rooms, rooms.c.id == _mine.c.room_id)
    .join(_played, _played.c.room_id == rooms.c.id)
    .where(_mine.c.user_id == bindparam("wanted"), ~rooms.c.set_aside)
    # This condition drops the user's finished games before their seats are read.
    .where(among(rooms.c.id, _MY_RUNNING_GAMES))
    .where((_played.c.user_id == _mine.c.user_id) | _IS_MY_COMPANION)
    .where(rooms.c.awaited.bitwise_rshift(_played.c.seat).bitwise_and(1) == 1)
    .order_by(rooms.c.created_at.desc(), rooms.c.id.desc())
)


class LobbyFilter(NamedTuple):
    """The lobby's filters."""

    game: str | None = None
    pace: Pace | None = None


class RoomCursor(NamedTuple):
    """The last room of the page before."""

    created_at: datetime
    room_id: str


async def page(
    connection: AsyncConnection,
    user_id: str | None,
    after: RoomCursor | None,
    size: int,
) -> list[ListedRoom]:
    """A user's rooms or, without one, the public rooms; newest first."""

    def newest(query: Select[Any, Any]) -> Subquery:
        return query.order_by(*(column.desc() for column in query.selected_columns)).limit(size).subquery()

    query = select(rooms.c.created_at, rooms.c.id)
    if after is not None:
        earlier = (rooms.c.created_at < after.created_at) | (rooms.c.id < after.room_id)
        query = query.where(rooms.c.created_at <= after.created_at, earlier)
    if user_id is None:
        # Query each status in index order, so that a page costs the same however many rooms there are.
        parts = (query.where(rooms.c.public.is_(True), rooms.c.status == status) for status in _LISTED)
        query = select(union_all(*(select(newest(part)) for part in parts)).subquery())
    else:
        query = query.where(has_member(user_id), _UNFINISHED | _ENDED)
    return await load_all(connection, select(newest(query).c.id))


async def lobby_rooms(
    connection: AsyncConnection, selection: LobbyFilter, open_since: datetime, size: int
) -> list[ListedRoom]:
    """The newest public rooms that are open and either slow or not idle, then the newest being played."""
    listed = []
    for status in (Status.OPEN, Status.PLAYING):
        public = select(rooms.c.id, rooms.c.game, rooms.c.turn_seconds, rooms.c.created_at, rooms.c.touched_at)
        public = public.add_columns(rooms.c.clock_seconds)
        public = public.where(rooms.c.public.is_(True), rooms.c.status == status, ~rooms.c.set_aside)
        newest = public.order_by(rooms.c.created_at.desc()).limit(_ROOMS_SEARCHED).subquery()
        ids = select(newest.c.id).where(*_filter_conditions(newest, selection))
        if status is Status.OPEN:
            ids = ids.where((newest.c.touched_at >= open_since) | (newest.c.turn_seconds >= MIN_SLOW_TURN_SECONDS))
        listed += await load_all(connection, ids.order_by(newest.c.created_at.desc()).limit(size))
    return listed


def _filter_conditions(table: FromClause, selection: LobbyFilter) -> list[ColumnElement[bool]]:
    seconds, clocked = table.c.turn_seconds, table.c.clock_seconds.is_not(None)
    paces = {
        Pace.LIVE: (seconds < MIN_SLOW_TURN_SECONDS) | clocked,
        Pace.SLOW: seconds >= MIN_SLOW_TURN_SECONDS,
        Pace.UNTIMED: seconds.is_(None) & ~clocked,
    }
    game = [] if selection.game is None else [table.c.game == selection.game]
    return game if selection.pace is None else [*game, paces[selection.pace]]


async def unfinished_and_last_finished(connection: AsyncConnection, user_id: str, finished: int) -> list[ListedRoom]:
    ids = select(rooms.c.id).where(among(rooms.c.id, select(members.c.room_id).where(members.c.user_id == user_id)))
    last = ids.where(_ENDED).order_by(rooms.c.waiting_since.desc()).limit(finished).subquery()
    return await load_all(connection, select(union_all(ids.where(_UNFINISHED), select(last)).subquery()))


async def waiting_for(connection: AsyncConnection, user_id: str) -> list[str]:
    """The games in which it is the user's turn: the nearest deadline first, then the newest, as they are listed."""
    rows = (await connection.execute(_WAITING, {"wanted": user_id})).all()
    return list(dict.fromkeys(row.id for row in sorted(rows, key=_deadline)))


def _deadline(row: Row[Any, Any, Any]) -> float:
    deadline: float | None = row.deadlines[row.seat] if row.deadlines else None
    return math.inf if deadline is None else deadline


async def fingerprints(connection: AsyncConnection, user_ids: Sequence[str], minute: int) -> dict[str, set[object]]:
    """Returns a value per user that changes when their unfinished rooms or invitations do, ignoring chat.

    While a turn clock runs, the value also changes each minute.
    """
    found: dict[str, set[object]] = {user_id: set() for user_id in user_ids}
    limit = func.coalesce(rooms.c.turn_seconds, rooms.c.clock_seconds)
    stamp = (rooms.c.id, rooms.c.version, rooms.c.summary_seq, limit, rooms.c.awaited)
    seated = select(members.c.user_id, *stamp).join_from(members, rooms).where(_UNFINISHED)
    invited = select(invitations.c.user_id, *stamp).join_from(invitations, rooms)
    invited = invited.where(~invitations.c.declined, rooms.c.status == Status.OPEN)
    for first in range(0, len(user_ids), _USERS_PER_QUERY):
        some = user_ids[first : first + _USERS_PER_QUERY]
        query = seated.where(members.c.user_id.in_(some)).union_all(invited.where(invitations.c.user_id.in_(some)))
        for user_id, *facts, timed, awaited in await connection.execute(query):
            found[user_id].add((*facts, minute if timed and awaited else None))
    return found


async def count_open_rooms(connection: AsyncConnection, user_id: str) -> int:
    query = select(func.count()).select_from(rooms).where(has_member(user_id), rooms.c.status == Status.OPEN)
    return await connection.scalar(query) or 0


async def count_games_with_bots(connection: AsyncConnection, user_id: str, besides: str | None) -> int:
    """Counts the user's running games with bots, including those that the user has resigned."""
    seated = select(users.c.id).join_from(members, users).where(members.c.room_id == rooms.c.id).correlate(rooms)
    has_bot = seated.where(users.c.bot.is_not(None)).exists()
    theirs = has_member(user_id) & (rooms.c.status == Status.PLAYING) & (rooms.c.id != besides)
    return await connection.scalar(select(func.count()).select_from(rooms).where(theirs, has_bot)) or 0
