"""Loading and saving one whole tournament, and finding those that are due."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row, Table, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.domain.tournaments.tournament import (
    Format,
    Outcome,
    Pairing,
    Participant,
    PlayerStatus,
    Tournament,
    TournamentStatus,
)
from app.storage.tables.tournaments import tournament_players, tournament_tables, tournaments
from app.storage.tables.users import users
from app.storage.tournaments import events

_FIXED = ("id", "name", "game", "table_size", "rounds", "public", "created_at", "terms", "series_id", "season")
_SETTINGS = (*_FIXED, "divisions", "promoted", "version")
_USER = (
    users.c.name.label("user_name"),
    users.c.account_key.is_not(None).label("account"),
    (users.c.banned_at.is_not(None) | users.c.deleted_at.is_not(None)).label("gone"),
)
WITH_ORGANISER = select(tournaments, *_USER).join(users)
_PLAYERS = select(tournament_players, *_USER).join(users).order_by(tournament_players.c.number)
_TABLES = select(*(tournament_tables.c[name] for name in Pairing._fields)).order_by(tournament_tables.c.number)


async def add(connection: AsyncConnection, tournament: Tournament, due_at: datetime) -> None:
    row = {name: getattr(tournament, name) for name in (*_SETTINGS, "format", "status")}
    await connection.execute(insert(tournaments), row | {"organiser_id": tournament.organiser.id, "due_at": due_at})
    await _save_rows(connection, tournament_players, tournament.id, {}, _player_rows(tournament.players))


async def load(connection: AsyncConnection, tournament_id: str) -> Tournament | None:
    """Without the lock, the parts may be of different moments. Every player that a table names is there."""
    row = (await connection.execute(WITH_ORGANISER.where(tournaments.c.id == tournament_id))).first()
    if row is None:
        return None
    tables = (await connection.execute(_TABLES.where(tournament_tables.c.tournament_id == tournament_id))).all()
    players = await connection.execute(_PLAYERS.where(tournament_players.c.tournament_id == tournament_id))
    return tournament_of(row, tuple(map(_player, players)), tuple(map(_pairing, tables)))


async def lock(connection: AsyncConnection, tournament_ids: Sequence[str], due_at: datetime) -> None:
    """Locks the tournaments for a change, after which a process will look for work at `due_at`."""
    change = update(tournaments).where(tournaments.c.id == bindparam("wanted"))
    wanted = [{"wanted": each} for each in sorted(set(tournament_ids))]
    await connection.execute(change.values(version=tournaments.c.version + 1, due_at=due_at), wanted)


async def save(connection: AsyncConnection, before: Tournament, after: Tournament) -> None:
    """Writes what has changed. The caller holds the lock."""
    if after.status is not before.status:
        await connection.execute(update(tournaments).where(tournaments.c.id == after.id).values(status=after.status))
    await _save_rows(
        connection, tournament_players, after.id, _player_rows(before.players), _player_rows(after.players)
    )
    await _save_rows(connection, tournament_tables, after.id, _table_rows(before.tables), _table_rows(after.tables))
    await events.add(connection, after.id, after.new_events)


async def claim_due(connection: AsyncConnection, now: datetime, until: datetime) -> str | None:
    """Leases one due tournament. The lease only saves work: the lock is what keeps two processes apart."""
    due = select(tournaments.c.id).where(tournaments.c.due_at <= now).order_by(tournaments.c.due_at).limit(1)
    found: str | None = await connection.scalar(due.with_for_update(skip_locked=True, key_share=True))
    if found is not None:
        await connection.execute(update(tournaments).where(tournaments.c.id == found).values(due_at=until))
    return found


async def any_due(connection: AsyncConnection, now: datetime) -> bool:
    return await connection.scalar(select(tournaments.c.id).where(tournaments.c.due_at <= now).limit(1)) is not None


async def schedule_check(connection: AsyncConnection, tournament: Tournament, until: datetime | None) -> None:
    """Schedules the next check, unless the tournament has changed since it was loaded."""
    unchanged = (tournaments.c.id == tournament.id) & (tournaments.c.version == tournament.version)
    await connection.execute(update(tournaments).where(unchanged).values(due_at=until))


def tournament_of(row: Row[Any], players: tuple[Participant, ...] = (), tables: tuple[Pairing, ...] = ()) -> Tournament:
    """From a row of `WITH_ORGANISER`."""
    return Tournament(
        **{name: getattr(row, name) for name in _SETTINGS},
        format=Format(row.format),
        status=TournamentStatus(row.status),
        organiser=User(row.organiser_id, row.user_name, account=row.account),
        organiser_gone=row.gone,
        players=players,
        tables=tables,
    )


def _player(row: Row[Any]) -> Participant:
    user = User(row.user_id, row.user_name, account=row.account)
    return Participant(row.number, user, PlayerStatus(row.status), row.division, row.seed, row.rank, row.gone)


def _pairing(row: Row[Any]) -> Pairing:
    number, round_number, players, room_id, outcome, closes_at, no_show_seat, extra_seconds, new_seats = tuple(row)
    outcome = None if outcome is None else Outcome(*map(tuple, outcome))
    return Pairing(
        number, round_number, tuple(players), room_id, outcome, closes_at, no_show_seat, extra_seconds, tuple(new_seats)
    )


_Rows = dict[int, dict[str, Any]]


def _player_rows(players: Sequence[Participant]) -> _Rows:
    names = ("number", "status", "division", "seed", "rank")
    return {each.number: {name: getattr(each, name) for name in names} | {"user_id": each.user.id} for each in players}


def _table_rows(tables: Sequence[Pairing]) -> _Rows:
    return {each.number: each._asdict() for each in tables}


async def _save_rows(connection: AsyncConnection, table: Table, tournament_id: str, old: _Rows, new: _Rows) -> None:
    own = table.c.tournament_id == tournament_id
    if removed := old.keys() - new.keys():
        await connection.execute(delete(table).where(own, table.c.number.in_(removed)))
    if added := [row | {"tournament_id": tournament_id} for number, row in new.items() if number not in old]:
        await connection.execute(insert(table), added)
    if changed := [row for number, row in new.items() if old.get(number, row) != row]:
        # A guest who signs in changes `user_id` without the lock, so it is never written back.
        names = changed[0].keys() - {"number", "user_id"}
        rows = [{name: row[name] for name in names} | {"wanted": row["number"]} for row in changed]
        await connection.execute(update(table).where(own, table.c.number == bindparam("wanted")), rows)
