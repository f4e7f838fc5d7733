"""One user's part in all tournaments."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, delete, func, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.news import NewsKind
from app.domain.tournaments.tournament import UNFINISHED, TournamentStatus
from app.storage.tables.runtime import news
from app.storage.tables.tournaments import tournament_players as players
from app.storage.tables.tournaments import tournaments

_UNFINISHED = tournaments.c.status.in_(UNFINISHED)


def involves(user_id: str) -> ColumnElement[bool]:
    """Whether the user organises the tournament, or has entered it."""
    own = tournaments.alias()
    entered = select(players.c.tournament_id).where(players.c.user_id == user_id).correlate(None)
    return tournaments.c.id.in_(union(entered, select(own.c.id).where(own.c.organiser_id == user_id)))


async def unfinished_of(connection: AsyncConnection, user_id: str) -> Sequence[str]:
    return (await connection.scalars(select(tournaments.c.id).where(involves(user_id), _UNFINISHED))).all()


async def count_organised(connection: AsyncConnection, user_id: str) -> int:
    """Counts only those that are not over."""
    return await connection.scalar(select(func.count()).where(tournaments.c.organiser_id == user_id, _UNFINISHED)) or 0


async def withdraw_news(
    connection: AsyncConnection, tournament_id: str, former: TournamentStatus, kinds: Collection[NewsKind]
) -> None:
    """News names no tournament, so it stays for those who are in another that still has the `former` status."""
    own = select(players.c.user_id).where(players.c.tournament_id == tournament_id)
    other = select(players.c.user_id).join(tournaments, tournaments.c.id == players.c.tournament_id)
    in_another = other.where(players.c.user_id == news.c.user_id, tournaments.c.status == former).exists()
    await connection.execute(delete(news).where(news.c.kind.in_(kinds), news.c.user_id.in_(own), ~in_another))


async def move(connection: AsyncConnection, from_id: str, to_id: str) -> None:
    """Gives a guest's places to an account, except in tournaments where it has one."""
    taken = select(players.c.tournament_id).where(players.c.user_id == to_id).correlate(None)
    moved = (players.c.user_id == from_id) & players.c.tournament_id.not_in(taken)
    await connection.execute(update(players).where(moved).values(user_id=to_id))


async def export(connection: AsyncConnection, user_id: str) -> list[dict[str, object]]:
    about = (tournaments.c[name] for name in ("id", "name", "game", "format", "season", "status", "created_at"))
    organiser = (tournaments.c.organiser_id == user_id).label("organiser")
    own = (players.c.tournament_id == tournaments.c.id) & (players.c.user_id == user_id)
    query = select(*about, organiser, players.c.status.label("my_status"), players.c.division, players.c.rank)
    query = query.outerjoin(players, own).where(involves(user_id)).order_by(tournaments.c.created_at)
    return [dict(row) for row in (await connection.execute(query)).mappings()]
