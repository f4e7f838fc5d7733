"""Begins the games of a tournament's tables."""

from dataclasses import replace
from itertools import islice

from app.domain.news import News, NewsKind
from app.domain.room import Room, Seat
from app.domain.tournaments import progress
from app.domain.tournaments.tournament import Format, Pairing, Tournament
from app.services.rooms import room_setup
from app.services.runtime import commit, news
from app.services.runtime.context import AppContext
from app.services.runtime.side_effects import prepare_append
from app.services.tokens import new_id
from app.services.tournaments import terms
from app.services.tournaments.changes import TournamentChange, changing
from app.storage.gameplay import log
from app.storage.gameplay.log import LogAppend
from app.storage.notifications import outbox
from app.storage.rooms import rooms
from app.storage.rooms.seat_names import with_distinct_names

# SQLite has one writer, so every move on the site waits for this transaction.
_TABLES_PER_TRANSACTION = 10


async def open_ready_tables(ctx: AppContext, tournament_id: str) -> None:
    """A room, its game's first row, its notifications and its table's link to it are stored together or not at all."""
    rows: list[LogAppend] = []
    async with changing(ctx, tournament_id) as change:
        tournament = progress.with_due_changes(change.tournament, ctx.now())
        model = terms.model_room(tournament)
        at_once, opened = terms.runs_at_once(model), []
        # One notification stands for all the games of a league that begin together.
        together = at_once and tournament.format is Format.LEAGUE
        for table in islice(progress.ready_tables(tournament, at_once), _TABLES_PER_TRANSACTION):
            started = room_setup.start_if_ready(ctx, _room_for(ctx, tournament, model, table))
            assert started.room is not None
            assert started.logged is not None
            _, row = prepare_append(ctx, started.room, None, *started.logged)
            if together:
                row = row._replace(effects=tuple(each for each in row.effects if each.write is not outbox.enqueue))
            await rooms.add(change.connection, started.room)
            rows.append(row)
            opened.append(table._replace(room_id=started.room.id))
        if rows:
            await log.append(ctx.database, change.connection, rows)
        if together:
            await _tell_newcomers(ctx, change, opened)
        change.tournament = tournament.with_tables(opened)
    for row in rows:
        commit.publish(ctx, row.room_id, True, row)


def _room_for(ctx: AppContext, tournament: Tournament, model: Room, table: Pairing) -> Room:
    seats = with_distinct_names(tuple(Seat(tournament.by_number[each].user) for each in table.players))
    return replace(
        model,
        id=new_id(),
        name=f"{tournament.name} #{table.number}",
        setup=replace(model.setup, seats=len(seats)),
        host_id=seats[0].user.id,
        created_at=ctx.now(),
        seats=seats,
        auto_start=True,
        tournament_id=tournament.id,
    )


async def _tell_newcomers(ctx: AppContext, change: TournamentChange, opened: list[Pairing]) -> None:
    """Tells the players for whom these tables are the first."""
    tournament = change.tournament
    told = {number for table in tournament.tables if table.room_id is not None for number in table.players}
    newcomers = sorted({number for table in opened for number in table.players} - told)
    items = [News(tournament.by_number[each].user.id, NewsKind.LEAGUE_STARTED) for each in newcomers]
    await news.tell(ctx, change.connection, items)
