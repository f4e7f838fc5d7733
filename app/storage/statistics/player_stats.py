"""Sums over one player's results."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.game import ScoreSheet
from app.domain.room import User
from app.storage.lookups import among
from app.storage.rooms.seat_names import SEAT_NAME
from app.storage.statistics.seat_results import may_list
from app.storage.tables.reviews import accuracies
from app.storage.tables.rooms import members
from app.storage.tables.statistics import seat_results
from app.storage.tables.users import users
from app.storage.users.privacy import HAS_PROFILE, visible_to

# The most frequent opponents are looked up, and those whom the viewer may not see are then left out.
_RIVALS_LOOKED_UP = 100

_own = seat_results.c
_rival = seat_results.alias("rival")
_WITH_ACCURACY = (accuracies.c.room_id == _own.room_id) & (accuracies.c.seat == _own.seat)


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    # The games that were played out, and the sum and the best of their scores.
    scored_games: int = 0
    points: int = 0
    best_score: int | None = None

    def plus(self, other: "Tally") -> "Tally":
        best = max((each.best_score for each in (self, other) if each.best_score is not None), default=None)
        games, wins, scored_games, points = (own + more for own, more in zip(self[:4], other[:4], strict=True))
        return Tally(games, wins, scored_games, points, best)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def mean_score(self) -> float | None:
        return self.points / self.scored_games if self.scored_games else None


class TallyKey(NamedTuple):
    game: str
    edition: str
    seats: int
    seat: int


class Rival(NamedTuple):
    # None for a guest, and for a level of bots.
    player_id: str | None
    # None for a level of bots.
    name: str | None
    bot: str | None
    # The games in which the player placed ahead of this rival, level with them, and behind them.
    ahead: int
    level: int
    behind: int


class PlayedOut(NamedTuple):
    edition: str
    is_listed: bool
    won: bool
    score: int
    sheet: ScoreSheet


async def tallies(connection: AsyncConnection, user_id: str) -> dict[TallyKey, Tally]:
    key, score = [_own[name] for name in TallyKey._fields], case((_own.played_out, _own.score))
    sums = (
        func.count(),
        _count(_own.place == 1),
        func.count(score),
        func.coalesce(func.sum(score), 0),
        func.max(score),
    )
    rows = await connection.execute(select(*key, *sums).where(_own.user_id == user_id).group_by(*key))
    return {TallyKey(*row[: len(key)]): Tally(*row[len(key) :]) for row in rows}


async def played_out(
    connection: AsyncConnection, viewer: User | None, user_id: str, game: str, edition: str | None, size: int
) -> list[PlayedOut]:
    """Returns the latest games that the player played to the end, oldest first."""
    query = select(_own.edition, may_list(viewer), _own.place == 1, _own.score, _own.sheet)
    query = query.where(_of(user_id, game, edition), _own.played_out).order_by(_own.ended_at.desc()).limit(size)
    rows = (await connection.execute(query)).all()
    return [PlayedOut(*row[:4], ScoreSheet(**row.sheet)) for row in reversed(rows)]  # type: ignore[call-arg]


async def latest_accuracies(
    connection: AsyncConnection, user_id: str, game: str, edition: str | None, size: int
) -> Sequence[float]:
    """Oldest first. A forfeited seat is left out, since a bot may have made its moves."""
    # With a join in place of this subquery, Postgres reads all players' accuracies.
    accuracy = select(accuracies.c.accuracy).where(_WITH_ACCURACY).scalar_subquery()
    query = select(accuracy).select_from(seat_results).where(_of(user_id, game, edition), ~_own.forfeited)
    query = query.where(accuracy.is_not(None)).order_by(_own.ended_at.desc()).limit(size)
    return (await connection.scalars(query)).all()[::-1]


async def rivals(
    connection: AsyncConnection, viewer: User | None, user_id: str, game: str, edition: str | None, size: int
) -> list[Rival]:
    """The most frequent opponents first. Others see only the bots, and the players whose profiles they may see."""
    # A companion is a new user in each room, so the player's own are counted by name.
    namesake = func.min(users.c.id).over(partition_by=users.c.name_key).label("namesake")
    companions = select(users.c.id, namesake).where(users.c.companion_of == user_id).subquery()
    opponent = func.coalesce(_rival.c.bot, companions.c.namesake, _rival.c.user_id)
    own = select(_own.room_id, _own.seat, _own.place).where(_of(user_id, game, edition), may_list(viewer)).cte()
    places = {"ahead": own.c.place < _rival.c.place, "level": own.c.place == _rival.c.place}
    met = (
        select(opponent.label("opponent"), func.max(_rival.c.bot).label("bot"), func.count().label("games"))
        .add_columns(
            func.max(_rival.c.room_id).label("room_id"), *(_count(each).label(n) for n, each in places.items())
        )
        .join_from(own, _rival, (_rival.c.room_id == own.c.room_id) & (_rival.c.seat != own.c.seat))
        .outerjoin(companions, companions.c.id == _rival.c.user_id)
        .where(among(_rival.c.room_id, select(own.c.room_id)))
        .group_by(opponent)
        .order_by(func.count().desc(), opponent)
        .limit(_RIVALS_LOOKED_UP)
        .subquery()
    )
    is_own = viewer is not None and viewer.id == user_id
    is_shown = users.c.deleted_at.is_(None) if is_own else visible_to(viewer)
    seated = (members.c.room_id == met.c.room_id) & (members.c.user_id == met.c.opponent)
    query = (
        select(case((HAS_PROFILE, users.c.id)), SEAT_NAME, met.c.bot, met.c.ahead, met.c.level)
        .add_columns(met.c.games - met.c.ahead - met.c.level)
        .select_from(met.outerjoin(users, users.c.id == met.c.opponent).outerjoin(members, seated))
        .where(met.c.bot.is_not(None) | is_shown)
        .order_by(met.c.games.desc(), met.c.opponent)
    )
    return [Rival(*row) for row in await connection.execute(query.limit(size))]


async def export(connection: AsyncConnection, user_id: str) -> list[dict[str, object]]:
    names = ("room_id", "game", "edition", "ended_at", "seat", "place", "forfeited", "out_of_time", "score", "sheet")
    query = select(*(_own[name] for name in names)).where(_own.user_id == user_id).order_by(_own.ended_at)
    return [dict(row) for row in (await connection.execute(query)).mappings()]


def _of(user_id: str, game: str, edition: str | None) -> ColumnElement[bool]:
    return (_own.user_id == user_id) & (_own.game == game) & (_own.edition == edition if edition else true())


def _count(condition: ColumnElement[bool]) -> ColumnElement[Any]:
    return func.count().filter(condition)
