"""Queries that link a tournament's tables to their rooms: outcomes, and the state of running games."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Status
from app.domain.tournaments.tournament import EventKind, Outcome, TournamentEvent
from app.storage.database import Database
from app.storage.tables.rooms import rooms
from app.storage.tables.tournaments import tournament_tables as tables
from app.storage.tournaments import events, tournaments


class PairingChange(NamedTuple):
    """What a change to a game means for its tournament."""

    tournament_id: str
    room_id: str
    at: datetime
    # None while the game runs.
    outcome: Outcome | None
    no_show_seat: int | None = None
    rewound: bool = False


class RoomState(NamedTuple):
    """From the room's summary, so that it needs no replay."""

    status: Status
    awaited: tuple[int, ...]
    resigned: tuple[int, ...]
    halted: bool
    waiting_since: datetime
    damaged: bool


async def write(_: Database, connection: AsyncConnection, changes: Sequence[PairingChange]) -> None:
    await tournaments.lock(connection, [each.tournament_id for each in changes], changes[0].at)
    for each in changes:
        own = update(tables).where(tables.c.room_id == each.room_id)
        if each.rewound:
            # A closing date that has passed would end the game again at once.
            await connection.execute(own.where(tables.c.closes_at <= each.at).values(closes_at=None))
        change = own.values(outcome=each.outcome)
        if each.no_show_seat is not None:
            change = change.values(no_show_seat=each.no_show_seat)
        for number, round_number in await connection.execute(change.returning(tables.c.number, tables.c.round)):
            if each.rewound:
                rewound = TournamentEvent(EventKind.REWOUND, each.at, {"table": number, "round": round_number})
                await events.add(connection, each.tournament_id, [rewound])


async def running_rooms(connection: AsyncConnection, tournament_id: str) -> dict[str, RoomState]:
    """The rooms of the tables that have no outcome, by id."""
    summary = (rooms.c.status, rooms.c.to_move, rooms.c.awaited, rooms.c.resigned, rooms.c.halted)
    query = select(rooms.c.id, *summary, rooms.c.waiting_since, rooms.c.set_aside).join_from(tables, rooms)
    rows = await connection.execute(query.where(tables.c.tournament_id == tournament_id, tables.c.outcome.is_(None)))
    return {
        room_id: RoomState(
            Status(status), tuple([each for each in to_move if awaited >> each & 1]), (*resigned,), *rest
        )
        for room_id, status, to_move, awaited, resigned, *rest in rows
    }
