"""Creating, starting and cancelling a tournament, and opening a league's next season."""

from dataclasses import dataclass, replace

from app.domain.errors import Conflict, Invalid
from app.domain.news import News, NewsKind
from app.domain.room import Seat, User
from app.domain.tournaments import progress, seasons
from app.domain.tournaments.standings import standings_of
from app.domain.tournaments.tournament import (
    MAX_DIVISIONS,
    MAX_ROUNDS,
    UNFINISHED,
    EventKind,
    Format,
    Tournament,
    TournamentStatus,
)
from app.services.errors import Forbidden, TooMany
from app.services.rooms.room_setup import RoomChoices, with_site_edition
from app.services.runtime import news
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.text import MAX_ROOM_NAME_LENGTH, clean_name
from app.services.tokens import new_id
from app.services.tournaments import scheduler, terms
from app.services.tournaments.changes import changing, require_organiser, require_status
from app.services.tournaments.errors import TournamentReason
from app.storage.database import Connection
from app.storage.tournaments import lists, players, tournaments

# A table's room is named after its tournament and its number.
MAX_NAME_LENGTH = MAX_ROOM_NAME_LENGTH - 10
MAX_UNFINISHED_PER_ORGANISER = 20


@dataclass(frozen=True, slots=True)
class TournamentChoices:
    """What an organiser decides."""

    # The settings of every table. Its `name`, `public` and `seats` give the tournament's name, listing and table size.
    room: RoomChoices
    format: Format
    rounds: int
    divisions: int = 1
    promoted: int = 1


def require_account(user: User | None) -> User:
    if user is None or not user.account:
        raise Forbidden(TournamentReason.ORGANISER_NEEDS_ACCOUNT)
    return user


async def create(ctx: AppContext, organiser: User, choices: TournamentChoices) -> str:
    """Returns the new tournament's id."""
    require_account(organiser)
    name = clean_name(choices.room.name, MAX_NAME_LENGTH)
    if not 1 <= choices.rounds <= MAX_ROUNDS:
        raise Invalid(TournamentReason.BAD_ROUNDS, most=MAX_ROUNDS)
    if not (1 <= choices.divisions <= MAX_DIVISIONS and 0 <= choices.promoted <= MAX_DIVISIONS):
        raise Invalid(TournamentReason.BAD_DIVISIONS, most=MAX_DIVISIONS)
    if choices.divisions > 1 and choices.format is not Format.LEAGUE:
        raise Invalid(TournamentReason.LEAGUES_ONLY)
    room = (await with_site_edition(ctx, choices.room)).new_room((Seat(organiser),), ctx.now())
    tournament = Tournament(
        id=(tournament_id := new_id()),
        name=name,
        game=room.setup.game,
        format=choices.format,
        table_size=room.setup.seats,
        rounds=choices.rounds,
        public=room.public,
        organiser=organiser,
        created_at=ctx.now(),
        terms=terms.stored(room),
        series_id=tournament_id,
        divisions=choices.divisions,
        promoted=choices.promoted,
    )
    async with ctx.database.write() as connection:
        await _add(ctx, connection, tournament)
    return tournament_id


async def start(ctx: AppContext, organiser: User, tournament_id: str) -> None:
    """Draws lots for the newcomers' order, and begins the first tables."""
    async with changing(ctx, tournament_id) as change:
        require_organiser(change.tournament, organiser)
        tournament = progress.with_due_changes(change.tournament, ctx.now())
        require_status(tournament, TournamentStatus.OPEN)
        if len(tournament.players) < 2:
            raise Conflict(TournamentReason.TOURNAMENT_TOO_SMALL)
        drawn = ctx.chance.sample(tournament.players, len(tournament.players))
        divided = seasons.in_divisions(drawn, tournament.divisions, tournament.table_size)
        tournament = tournament.with_players(each._replace(seed=seed) for seed, each in enumerate(divided, 1))
        change.tournament = replace(tournament, status=TournamentStatus.PLAYING).with_event(
            EventKind.STARTED, ctx.now()
        )
    await scheduler.begin(ctx, tournament_id)


async def cancel(ctx: AppContext, organiser: User, tournament_id: str) -> None:
    """No more tables begin. Games that are running go on as ordinary games."""
    async with changing(ctx, tournament_id) as change:
        require_organiser(change.tournament, organiser)
        if change.tournament.status is not TournamentStatus.CANCELLED:
            require_status(change.tournament, *UNFINISHED)
            change.tournament = progress.cancelled(change.tournament, ctx.now())


async def open_next_season(ctx: AppContext, organiser: User, tournament_id: str) -> str:
    """Enters those who played to the end, in their new divisions. Returns the latest season's id if there is one."""
    async with changing(ctx, tournament_id) as change:
        last = change.tournament
        if not last.passes_to(organiser):
            require_organiser(last, organiser)
        if last.format is not Format.LEAGUE:
            raise Conflict(TournamentReason.LEAGUES_ONLY)
        latest_id, latest_season = await lists.latest_season(change.connection, last.series_id)
        if latest_season > last.season:
            return latest_id
        if not last.status.is_over:
            raise Conflict(TournamentReason.SEASON_UNFINISHED)
        promoted = last.promoted if last.status is TournamentStatus.FINISHED else 0
        entered = tuple(seasons.next_season_players(standings_of(last), promoted))
        season = replace(last, id=new_id(), season=last.season + 1, created_at=ctx.now(), status=TournamentStatus.OPEN)
        await _add(
            ctx,
            change.connection,
            replace(season, organiser=organiser, organiser_gone=False, players=entered, tables=(), version=1),
        )
        others = sorted(each.user.id for each in entered if each.user.id != organiser.id)
        await news.tell(ctx, change.connection, [News(each, NewsKind.NEW_SEASON) for each in others])
    return season.id


async def _add(ctx: AppContext, connection: Connection, tournament: Tournament) -> None:
    organiser_id = tournament.organiser.id
    ctx.limits.spend(Rate.ROOMS_PER_USER, organiser_id)
    if ctx.limits.enabled and await players.count_organised(connection, organiser_id) >= MAX_UNFINISHED_PER_ORGANISER:
        raise TooMany(TournamentReason.TOO_MANY_TOURNAMENTS, most=MAX_UNFINISHED_PER_ORGANISER)
    await tournaments.add(connection, tournament, ctx.now())
