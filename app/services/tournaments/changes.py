"""The path of every change to a tournament: lock it, load it, decide, and save it in the same transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from app.domain.errors import Conflict
from app.domain.news import News, NewsKind
from app.domain.room import User
from app.domain.tournaments.tournament import EventKind, Tournament, TournamentStatus
from app.services.errors import Forbidden, NotFound
from app.services.runtime import news
from app.services.runtime.context import AppContext
from app.services.tokens import is_id
from app.services.tournaments.errors import TournamentReason
from app.storage.database import Connection
from app.storage.tournaments import players, tournaments

# The news that is out of date once a tournament has left this status.
_NEWS_WHILE = {
    TournamentStatus.OPEN: (NewsKind.NEW_SEASON,),
    TournamentStatus.PLAYING: (NewsKind.LEAGUE_STARTED, NewsKind.CLOSING_DATE),
}


@dataclass
class TournamentChange:
    connection: Connection
    # Assign to it to have it saved.
    tournament: Tournament


async def load(connection: Connection, tournament_id: str) -> Tournament:
    if is_id(tournament_id) and (found := await tournaments.load(connection, tournament_id)):
        return found
    raise NotFound(TournamentReason.TOURNAMENT_NOT_FOUND)


async def current(ctx: AppContext, tournament_id: str) -> Tournament:
    async with ctx.database.read() as connection:
        return await load(connection, tournament_id)


@asynccontextmanager
async def changing(ctx: AppContext, tournament_id: str) -> AsyncIterator[TournamentChange]:
    async with ctx.database.write() as connection, changing_in(ctx, connection, tournament_id) as change:
        yield change


@asynccontextmanager
async def changing_in(ctx: AppContext, connection: Connection, tournament_id: str) -> AsyncIterator[TournamentChange]:
    """A change marks the tournament as due, so any process can take the next step, even if this one is killed."""
    if is_id(tournament_id):
        await tournaments.lock(connection, [tournament_id], ctx.now())
    change = TournamentChange(connection, before := await load(connection, tournament_id))
    yield change
    await tournaments.save(connection, before, change.tournament)
    if change.tournament.status is not before.status and before.status in _NEWS_WHILE:
        await players.withdraw_news(connection, before.id, before.status, _NEWS_WHILE[before.status])
    await news.tell(ctx, connection, _news_of(change.tournament))


def require_organiser(tournament: Tournament, user: User) -> None:
    if tournament.organiser.id != user.id:
        raise Forbidden(TournamentReason.NOT_ORGANISER)


def require_status(tournament: Tournament, *allowed: TournamentStatus) -> None:
    reasons = {
        TournamentStatus.OPEN: TournamentReason.TOURNAMENT_NOT_STARTED,
        TournamentStatus.PLAYING: TournamentReason.TOURNAMENT_STARTED,
    }
    if tournament.status not in allowed:
        raise Conflict(reasons.get(tournament.status, TournamentReason.TOURNAMENT_OVER))


def _news_of(tournament: Tournament) -> list[News]:
    told: list[tuple[int, NewsKind]] = []
    for kind, _, facts in tournament.new_events:
        if kind is EventKind.NO_SHOW:
            told.append((facts["player"], NewsKind.NO_SHOW))
        elif kind is EventKind.REPLACED:
            told += [(facts["player"], NewsKind.SUBSTITUTED_OUT), (facts["substitute"], NewsKind.SUBSTITUTED_IN)]
        elif kind is EventKind.CANCELLED:
            told += [(each, NewsKind.TOURNAMENT_CANCELLED) for each in tournament.active]
        elif kind is EventKind.CLOSING_SET:
            tables = (each for each in tournament.unfinished if facts["round"] in (None, each.round))
            affected = tournament.active.intersection(number for each in tables for number in each.players)
            told += [(each, NewsKind.CLOSING_DATE) for each in affected]
    recipients = ((tournament.by_number[number], kind) for number, kind in sorted(told))
    return [
        News(player.user.id, kind)
        for player, kind in recipients
        if not player.gone and (kind is NewsKind.NO_SHOW or player.user.id != tournament.organiser.id)
    ]
