"""Reading ratings: the leaderboard, a player's history, and what a game changed."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Row, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.rating import Skill
from app.domain.room import User
from app.storage.lookups import among
from app.storage.tables.rooms import rooms
from app.storage.tables.users import rated_seats, ratings, users


class LeaderboardEntry(NamedTuple):
    # Equal ratings share a rank.
    rank: int
    user: User
    game: str
    rating: float
    games: int
    wins: int


class RatingChange(NamedTuple):
    """One player in one rated game."""

    room_id: str
    seat: int
    user: User
    # False for a deleted or banned account.
    has_profile: bool
    game: str
    ended_at: datetime
    place: int
    forfeited: bool
    # None briefly, while earlier games are being recalculated.
    before: Skill | None
    after: Skill | None

    @property
    def change(self) -> int | None:
        """The difference between the rounded ratings, so that the numbers on a page add up."""
        if self.before is None or self.after is None:
            return None
        return round(self.after.rating) - round(self.before.rating)


_LISTED = users.c.banned_at.is_(None) & users.c.account_key.is_not(None)
_RATINGS = select(ratings, users.c.name).join(users, users.c.id == ratings.c.user_id).where(_LISTED)
_SEATS = select(rated_seats, users.c.name, _LISTED.label("has_profile")).join(
    users, users.c.id == rated_seats.c.user_id
)
_BANNED_OR_DELETED = select(users.c.id).where(users.c.banned_at.is_not(None) | users.c.deleted_at.is_not(None))
_NEWEST_FIRST = (rated_seats.c.ended_at.desc(), rated_seats.c.room_id.desc())


async def leaderboard(connection: AsyncConnection, game: str, offset: int, limit: int) -> list[LeaderboardEntry]:
    """Without banned and deleted accounts."""
    query = _RATINGS.where(ratings.c.game == game).order_by(ratings.c.rating.desc(), ratings.c.user_id)
    ranked: list[LeaderboardEntry] = []
    for number, row in enumerate(await connection.execute(query.offset(offset).limit(limit)), offset + 1):
        if not ranked:
            rank = await _rank(connection, row)
        elif row.rating != ranked[-1].rating:
            rank = number
        ranked.append(_leaderboard_entry(rank, row))
    return ranked


async def of_user(connection: AsyncConnection, user_id: str) -> list[LeaderboardEntry]:
    """The game that they play most comes first."""
    query = _RATINGS.where(ratings.c.user_id == user_id).order_by(ratings.c.games.desc(), ratings.c.game)
    return [_leaderboard_entry(await _rank(connection, row), row) for row in await connection.execute(query)]


async def most_played(connection: AsyncConnection, user_id: str) -> str | None:
    query = select(ratings.c.game).where(ratings.c.user_id == user_id).order_by(ratings.c.games.desc(), ratings.c.game)
    game: str | None = await connection.scalar(query.limit(1))
    return game


async def by_game(connection: AsyncConnection, user_id: str) -> dict[str, float]:
    """Returns the user's rating in each game, without the ranks, which need a count each."""
    rows = await connection.execute(select(ratings).where(ratings.c.user_id == user_id).order_by(ratings.c.game))
    return {row.game: row.rating for row in rows}


async def history(
    connection: AsyncConnection, user_id: str, game: str | None, offset: int, limit: int | None
) -> list[RatingChange]:
    """Newest first."""
    query = _SEATS.where(rated_seats.c.user_id == user_id).order_by(*_NEWEST_FIRST)
    if game is not None:
        query = query.where(rated_seats.c.game == game)
    return [_rating_change(row) for row in await connection.execute(query.offset(offset).limit(limit))]


async def curve(connection: AsyncConnection, user_id: str, game: str, games: int) -> list[float]:
    """Oldest first: the rating before the latest `games` games, and after each."""
    query = select(rated_seats.c.before, rated_seats.c.after)
    query = query.where(rated_seats.c.user_id == user_id, rated_seats.c.game == game).order_by(*_NEWEST_FIRST)
    rows = (await connection.execute(query.limit(games))).all()
    skills = [*(row.before for row in rows[-1:]), *(row.after for row in reversed(rows))]
    return [Skill(*each).rating for each in skills if each is not None]


async def public_among(connection: AsyncConnection, room_ids: list[str]) -> set[str]:
    return set(await connection.scalars(select(rooms.c.id).where(rooms.c.id.in_(room_ids), rooms.c.public)))


async def of_rooms(connection: AsyncConnection, room_ids: list[str]) -> list[RatingChange]:
    """The best place first."""
    query = _SEATS.where(rated_seats.c.room_id.in_(room_ids)).order_by(rated_seats.c.place, rated_seats.c.seat)
    return [_rating_change(row) for row in await connection.execute(query)]


async def _rank(connection: AsyncConnection, row: Row[Any]) -> int:
    """Only accounts are rated. Subtracting the few that are not listed saves joining all the others to `users`."""
    better = select(func.count()).where(ratings.c.game == row.game, ratings.c.rating > row.rating)
    unlisted = better.where(among(ratings.c.user_id, _BANNED_OR_DELETED))
    return 1 + (await connection.scalar(select(better.scalar_subquery() - unlisted.scalar_subquery())) or 0)


def _leaderboard_entry(rank: int, row: Row[Any]) -> LeaderboardEntry:
    return LeaderboardEntry(rank, User(row.user_id, row.name), row.game, row.rating, row.games, row.wins)


def _rating_change(row: Row[Any]) -> RatingChange:
    before, after = (None if each is None else Skill(*each) for each in (row.before, row.after))
    user = User(row.user_id, row.name)
    return RatingChange(
        row.room_id,
        row.seat,
        user,
        bool(row.has_profile),
        row.game,
        row.ended_at,
        row.place,
        row.forfeited,
        before,
        after,
    )
