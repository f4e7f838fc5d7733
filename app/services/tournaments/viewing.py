"""A tournament as everyone may see it, and lists of tournaments."""

from collections.abc import Mapping
from typing import NamedTuple

from app.domain.errors import Invalid
from app.domain.room import Room
from app.domain.tournaments.standings import Row, standings_of
from app.domain.tournaments.tournament import Tournament, TournamentEvent
from app.services.errors import CommonReason, NotFound
from app.services.runtime.context import AppContext
from app.services.tokens import is_id
from app.services.tournaments import terms
from app.services.tournaments.changes import load
from app.services.tournaments.errors import TournamentReason
from app.storage.tournaments import events, lists, pairings
from app.storage.tournaments.lists import ListedTournament, TournamentFilter
from app.storage.tournaments.pairings import RoomState

__all__ = [
    "LOG_LINES",
    "ListedTournament",
    "RoomState",
    "TournamentFilter",
    "TournamentPage",
    "TournamentView",
    "get",
    "header",
    "page",
]

PAGE_SIZE = 30
LOG_LINES = 30


class TournamentView(NamedTuple):
    tournament: Tournament
    # A room that is never stored, with the settings of every table.
    model_room: Room
    standings: list[Row]
    # Of the tables that are being played, by room.
    rooms: Mapping[str, RoomState]
    # Newest first.
    log: list[TournamentEvent]
    latest_season_id: str


class TournamentPage(NamedTuple):
    items: list[ListedTournament]
    next: str | None


async def get(ctx: AppContext, tournament_id: str, whole_log: bool = False) -> TournamentView:
    async with ctx.database.read() as connection:
        # The log is read first, so that every player whom it names is loaded.
        log = (
            await events.latest(connection, tournament_id, None if whole_log else LOG_LINES)
            if is_id(tournament_id)
            else []
        )
        tournament = await load(connection, tournament_id)
        rooms = await pairings.running_rooms(connection, tournament_id)
        latest_id, _ = await lists.latest_season(connection, tournament.series_id)
    return TournamentView(tournament, terms.model_room(tournament), standings_of(tournament), rooms, log, latest_id)


async def header(ctx: AppContext, tournament_id: str) -> Tournament:
    """Returns the tournament without its players and tables."""
    async with ctx.database.read() as connection:
        if is_id(tournament_id) and (found := await lists.header(connection, tournament_id)):
            return found
    raise NotFound(TournamentReason.TOURNAMENT_NOT_FOUND)


async def page(
    ctx: AppContext, wanted: TournamentFilter, cursor: str | None = None, size: int = PAGE_SIZE
) -> TournamentPage:
    """Newest first. The cursor is the id of the last one on the page before."""
    async with ctx.database.read() as connection:
        after = await lists.header(connection, cursor) if cursor and is_id(cursor) else None
        if cursor and after is None:
            raise Invalid(CommonReason.BAD_CURSOR)
        items = await lists.page(connection, wanted, after, size + 1)
    return TournamentPage(items[:size], items[size - 1].tournament.id if len(items) > size else None)
