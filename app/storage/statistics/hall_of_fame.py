"""The site's best results. Only players whose profiles the viewer may see are named."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import case, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.statistics.seat_results import may_open
from app.storage.tables.statistics import seat_results
from app.storage.tables.users import ratings, users
from app.storage.users.privacy import visible_to


class Category(StrEnum):
    """Each is an indexed column of `seat_results`."""

    SCORE = "score"
    MARGIN = "margin"
    BEST_CHARACTER = "best_character"


class Holder(NamedTuple):
    player_id: str
    name: str
    value: int
    # Both are None unless the viewer may open the room.
    room_id: str | None = None
    ended_at: datetime | None = None


async def best(
    connection: AsyncConnection, viewer: User | None, game: str, seats: int, category: Category, size: int
) -> list[Holder]:
    """Of equal results, the earlier comes first."""
    own, value = seat_results.c, seat_results.c[category.value]
    # SQLite uses a partial index only for a condition that is spelled like the index's.
    ranked = (own.ranked == true()) & (own.game == game) & (own.seats == seats) & (value > 0)
    query = (
        select(users.c.id, users.c.name, value, case((may_open(viewer), own.room_id)), own.ended_at)
        .join_from(seat_results, users, users.c.id == own.user_id)
        .where(ranked, visible_to(viewer))
        .order_by(value.desc(), own.ended_at, own.seat)
    )
    rows = await connection.execute(query.limit(size))
    return [Holder(user_id, name, points, room_id, room_id and at) for user_id, name, points, room_id, at in rows]


async def most_rated_wins(connection: AsyncConnection, viewer: User | None, game: str, size: int) -> list[Holder]:
    query = (
        select(users.c.id, users.c.name, ratings.c.wins)
        .join_from(ratings, users, users.c.id == ratings.c.user_id)
        .where(ratings.c.game == game, ratings.c.wins > 0, visible_to(viewer))
        .order_by(ratings.c.wins.desc(), ratings.c.games, ratings.c.user_id)
    )
    return [Holder(*row) for row in await connection.execute(query.limit(size))]
