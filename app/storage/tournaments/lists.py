"""Lists of tournaments, and a league's past winners."""

from typing import NamedTuple

from sqlalchemy import func, select, true, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.domain.tournaments.tournament import ENTERED, Tournament, TournamentStatus
from app.storage.tables.tournaments import tournament_players as players
from app.storage.tables.tournaments import tournaments
from app.storage.tables.users import users
from app.storage.tournaments.players import involves
from app.storage.tournaments.tournaments import WITH_ORGANISER, tournament_of


class TournamentFilter(NamedTuple):
    public_only: bool = False
    status: TournamentStatus | None = None
    # Those that this user organises or has entered.
    user_id: str | None = None
    series_id: str | None = None


class ListedTournament(NamedTuple):
    # Without its players and tables.
    tournament: Tournament
    player_count: int
    # Of each division, the highest first. Empty until the tournament is finished.
    winners: list[tuple[int, User]]


_PLAYER_COUNT = (
    select(func.count())
    .where(players.c.tournament_id == tournaments.c.id, players.c.status.in_(ENTERED))
    .scalar_subquery()
)
_WINNERS = select(players.c.tournament_id, players.c.division, users.c.id, users.c.name, users.c.account_key).join(
    users
)


async def page(
    connection: AsyncConnection, wanted: TournamentFilter, after: Tournament | None, size: int
) -> list[ListedTournament]:
    """Newest first."""
    query = WITH_ORGANISER.add_columns(_PLAYER_COUNT.label("player_count"))
    if wanted.public_only:
        query = query.where(tournaments.c.public == true())
    if wanted.status is not None:
        query = query.where(tournaments.c.status == wanted.status)
    if wanted.user_id is not None:
        query = query.where(involves(wanted.user_id))
    if wanted.series_id is not None:
        query = query.where(tournaments.c.series_id == wanted.series_id)
    if after is not None:
        query = query.where(tuple_(tournaments.c.created_at, tournaments.c.id) < (after.created_at, after.id))
    rows = await connection.execute(
        query.order_by(tournaments.c.created_at.desc(), tournaments.c.id.desc()).limit(size)
    )
    found = {row.id: ListedTournament(tournament_of(row), row.player_count, []) for row in rows}
    winners = _WINNERS.where(players.c.tournament_id.in_(found), players.c.rank == 1)
    for key, division, user_id, name, account in await connection.execute(winners.order_by(*winners.selected_columns)):
        found[key].winners.append((division, User(user_id, name, account=account is not None)))
    return list(found.values())


async def header(connection: AsyncConnection, tournament_id: str) -> Tournament | None:
    """Loads a tournament without its players and tables."""
    row = (await connection.execute(WITH_ORGANISER.where(tournaments.c.id == tournament_id))).first()
    return None if row is None else tournament_of(row)


async def latest_season(connection: AsyncConnection, series_id: str) -> tuple[str, int]:
    """Returns its id and its number."""
    query = select(tournaments.c.id, tournaments.c.season).where(tournaments.c.series_id == series_id)
    tournament_id, season = (await connection.execute(query.order_by(tournaments.c.season.desc()).limit(1))).one()
    return tournament_id, season
