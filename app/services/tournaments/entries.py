"""Entering a tournament, offering to be a substitute, and withdrawing."""

from app.domain.errors import Conflict
from app.domain.room import User
from app.domain.tournaments import progress
from app.domain.tournaments.tournament import (
    MAX_PLAYERS,
    UNFINISHED,
    EventKind,
    Participant,
    PlayerStatus,
    Tournament,
    TournamentStatus,
)
from app.services.errors import Forbidden
from app.services.runtime.context import AppContext
from app.services.tournaments import terms
from app.services.tournaments.changes import TournamentChange, changing, require_status
from app.services.tournaments.errors import TournamentReason
from app.storage.tournaments import players, tournaments
from app.storage.tournaments.players import export
from app.storage.users import blocks

__all__ = ["export", "join", "recheck_tournaments_of", "stand_by", "withdraw"]


async def join(ctx: AppContext, user: User, tournament_id: str) -> None:
    """Joining again changes nothing."""
    async with changing(ctx, tournament_id) as change:
        player = change.tournament.player_of(user)
        if player is None or player.status is not PlayerStatus.ACTIVE:
            require_status(change.tournament, TournamentStatus.OPEN)
            change.tournament = await _with_entry(change, user, PlayerStatus.ACTIVE)


async def stand_by(ctx: AppContext, user: User, tournament_id: str) -> None:
    """Offers to take a player's place. The organiser can call up nobody else, so nobody plays against their will."""
    async with changing(ctx, tournament_id) as change:
        require_status(change.tournament, TournamentStatus.PLAYING)
        if (player := change.tournament.player_of(user)) is None:
            change.tournament = await _with_entry(change, user, PlayerStatus.STANDBY)
        elif player.status is not PlayerStatus.STANDBY:
            raise Conflict(TournamentReason.ENTERED_ALREADY)


async def withdraw(ctx: AppContext, user: User, tournament_id: str) -> None:
    """The player's running games are then resigned. Withdrawing again changes nothing."""
    async with changing(ctx, tournament_id) as change:
        player = change.tournament.player_of(user)
        if player is not None and player.status in (PlayerStatus.ACTIVE, PlayerStatus.STANDBY):
            require_status(change.tournament, *UNFINISHED)
            change.tournament = progress.without_player(change.tournament, player.number, EventKind.WITHDREW, ctx.now())


async def recheck_tournaments_of(ctx: AppContext, user_id: str) -> None:
    """Call after a ban or a deletion. Without it, each tournament would notice only at its next periodic check."""
    async with ctx.database.write() as connection:
        if tournament_ids := await players.unfinished_of(connection, user_id):
            await tournaments.lock(connection, tournament_ids, ctx.now())


async def _with_entry(change: TournamentChange, user: User, status: PlayerStatus) -> Tournament:
    tournament = change.tournament
    if await blocks.keeps_out(change.connection, tournament.organiser.id, [user.id]):
        raise Forbidden(TournamentReason.KEPT_OUT_OF_TOURNAMENT)
    if terms.choices_of(tournament).rated and not user.account:
        raise Forbidden(TournamentReason.RATED_TOURNAMENT)
    if sum(each.status is status for each in tournament.players) >= MAX_PLAYERS:
        raise Conflict(TournamentReason.TOURNAMENT_FULL, most=MAX_PLAYERS)
    lowest = max((each.division for each in tournament.players), default=1)
    return tournament.with_players([Participant(max(tournament.by_number, default=0) + 1, user, status, lowest)])
