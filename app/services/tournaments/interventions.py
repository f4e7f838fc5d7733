"""What an organiser can do to a running tournament. Each is logged, and `scheduler` passes it on to the rooms."""

from datetime import UTC, datetime, timedelta

from app.domain.clock import DAY, MINUTE
from app.domain.errors import Conflict, Invalid
from app.domain.pace import Pace
from app.domain.room import User
from app.domain.tournaments.tournament import (
    ENTERED,
    EventKind,
    Pairing,
    Participant,
    PlayerStatus,
    Tournament,
    TournamentStatus,
)
from app.services.errors import NotFound
from app.services.runtime.context import AppContext
from app.services.tournaments import terms
from app.services.tournaments.changes import changing, current, require_organiser, require_status
from app.services.tournaments.errors import TournamentReason

MAX_EXTENSION_SECONDS = 30 * DAY
_LATEST_CLOSING = timedelta(days=366)


async def extend(ctx: AppContext, organiser: User, tournament_id: str, round_number: int | None, seconds: int) -> None:
    """Adds time to the closing date and to the running turns of a round's unfinished games, or of all."""
    if not MINUTE <= seconds <= MAX_EXTENSION_SECONDS:
        raise Invalid(TournamentReason.BAD_ROUND_EXTENSION)
    async with changing(ctx, tournament_id) as change:
        tournament = change.tournament
        tables = _unfinished(tournament, organiser, round_number)
        timed = terms.model_room(tournament).pace is not Pace.UNTIMED
        extended = [
            each._replace(
                closes_at=each.closes_at and each.closes_at + timedelta(seconds=seconds),
                extra_seconds=each.extra_seconds + (seconds if timed and each.is_running else 0),
            )
            for each in tables
        ]
        if extended == tables:
            raise Conflict(TournamentReason.NOTHING_TO_EXTEND)
        tournament = tournament.with_tables(extended)
        change.tournament = tournament.with_event(EventKind.EXTENDED, ctx.now(), round=round_number, seconds=seconds)


async def set_closing_date(
    ctx: AppContext, organiser: User, tournament_id: str, round_number: int | None, date: datetime | None
) -> None:
    """A round's games, or all, that are unfinished at `date` are then scored as they stand. None lifts the date."""
    if date is not None and not ctx.now() < date <= ctx.now() + _LATEST_CLOSING:
        raise Invalid(TournamentReason.BAD_CLOSING_DATE)
    # SQLite would store the local time, and drop its zone.
    date = date and date.astimezone(UTC)
    async with changing(ctx, tournament_id) as change:
        tables = _unfinished(change.tournament, organiser, round_number)
        if any(each.closes_at != date for each in tables):
            tournament = change.tournament.with_tables(each._replace(closes_at=date) for each in tables)
            kind = EventKind.CLOSING_LIFTED if date is None else EventKind.CLOSING_SET
            logged_date = None if date is None else date.isoformat()
            change.tournament = tournament.with_event(kind, ctx.now(), round=round_number, date=logged_date)


async def replace_player(
    ctx: AppContext, organiser: User, tournament_id: str, player_id: str, substitute_id: str
) -> None:
    """Gives a substitute the unfinished tables and the later rounds of a player who has not made a move."""
    tournament = await current(ctx, tournament_id)
    player, _ = _player_and_substitute(tournament, organiser, player_id, substitute_id)
    # Where the player has resigned, the game goes on without them, and the seat stays theirs.
    resigned = set()
    for table in tournament.tables:
        if table.room_id is not None and player.number in table.players:
            session, seat = (await ctx.rooms.get_current(table.room_id)).session, table.players.index(player.number)
            if session is not None and seat in session.match.resigned:
                resigned.add(table.number)
            if session is not None and session.has_moved(seat):
                raise Conflict(TournamentReason.HAS_MOVED, name=player.user.name)
    async with changing(ctx, tournament_id) as change:
        tournament = change.tournament
        player, substitute = _player_and_substitute(tournament, organiser, player_id, substitute_id)
        theirs = (each for each in tournament.unfinished if player.number in each.players)
        tournament = tournament.with_tables(
            _reseated(each, player, substitute) for each in theirs if each.number not in resigned
        )
        called_up = substitute._replace(status=PlayerStatus.ACTIVE, division=player.division, seed=player.seed)
        tournament = tournament.with_players([player._replace(status=PlayerStatus.REPLACED), called_up])
        facts = {"player": player.number, "substitute": substitute.number}
        change.tournament = tournament.with_event(EventKind.REPLACED, ctx.now(), **facts)


def _unfinished(tournament: Tournament, organiser: User, round_number: int | None) -> list[Pairing]:
    require_organiser(tournament, organiser)
    require_status(tournament, TournamentStatus.PLAYING)
    if tables := [each for each in tournament.unfinished if round_number in (None, each.round)]:
        return tables
    raise Conflict(TournamentReason.NO_UNFINISHED_GAMES)


def _player_and_substitute(
    tournament: Tournament, organiser: User, player_id: str, substitute_id: str
) -> tuple[Participant, Participant]:
    require_organiser(tournament, organiser)
    require_status(tournament, TournamentStatus.PLAYING)
    player, substitute = (tournament.player_of(User(each, "")) for each in (player_id, substitute_id))
    if player is None or player.status not in ENTERED:
        raise NotFound(TournamentReason.NO_SUCH_ENTRANT)
    if substitute is None or substitute.status is not PlayerStatus.STANDBY or substitute.gone:
        raise Conflict(TournamentReason.NO_SUCH_SUBSTITUTE)
    return player, substitute


def _reseated(table: Pairing, player: Participant, substitute: Participant) -> Pairing:
    seat = table.players.index(player.number)
    return table._replace(
        players=(*table.players[:seat], substitute.number, *table.players[seat + 1 :]),
        new_seats=tuple(sorted({*table.new_seats, seat})) if table.is_running else (),
        no_show_seat=None if table.no_show_seat == seat else table.no_show_seat,
    )
