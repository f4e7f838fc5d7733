"""Finds a player's finished games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Room, User
from app.storage.rooms import rooms as room_store
from app.storage.rooms.seat_names import SEAT_NAME
from app.storage.statistics.seat_results import may_list, may_open
from app.storage.tables.reviews import accuracies
from app.storage.tables.rooms import members, rooms
from app.storage.tables.statistics import seat_results
from app.storage.tables.users import users
from app.storage.users.name_keys import name_key
from app.storage.users.privacy import HAS_PROFILE

# As an opponent, `bot:LEVEL` stands for every bot of that level.
BOT_PREFIX = "bot:"

_rival = seat_results.alias("rival")


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    FORFEITED = "forfeited"


@dataclass(frozen=True)
class ArchiveFilter:
    game: str | None = None
    edition: str | None = None
    # A name, a user's id, or a level of bots.
    opponent: str = ""
    since: datetime | None = None
    before: datetime | None = None
    outcome: Outcome | None = None


class ArchivedSeat(NamedTuple):
    seat: int
    user: User
    has_profile: bool
    place: int
    score: int
    forfeited: bool


class ArchivedGame(NamedTuple):
    # None if the viewer may not learn which room it was.
    room: Room | None
    game: str
    edition: str
    rated: bool
    ended_at: datetime
    # By seat.
    seats: Sequence[ArchivedSeat]
    own: ArchivedSeat
    accuracy: float | None


async def count(connection: AsyncConnection, viewer: User | None, user_id: str, wanted: ArchiveFilter) -> int:
    query = select(func.count()).select_from(seat_results).where(may_list(viewer), *_matching(user_id, wanted))
    return await connection.scalar(query) or 0


async def find(
    connection: AsyncConnection, viewer: User | None, user_id: str, wanted: ArchiveFilter, offset: int, size: int
) -> list[ArchivedGame]:
    """Newest first."""
    own = select(seat_results.c.room_id, seat_results.c.seat).where(may_list(viewer), *_matching(user_id, wanted))
    own_seats = dict((await connection.execute(_newest(own).offset(offset).limit(size))).all())
    listed = await room_store.load_all(connection, select(rooms.c.id).where(rooms.c.id.in_(own_seats)))
    room_by_id = {each.room.id: each.room for each in listed}
    rows = defaultdict(list)
    for row in await connection.execute(_seats(viewer).where(seat_results.c.room_id.in_(own_seats))):
        rows[row.room_id].append(row)
    # A game that was rewound between the queries has no rows any more.
    return [_game(room_by_id[each], rows[each], seat) for each, seat in own_seats.items() if each in rows]


async def openable_ids(
    connection: AsyncConnection, viewer: User | None, user_id: str, wanted: ArchiveFilter, size: int
) -> Sequence[str]:
    query = select(seat_results.c.room_id).where(may_open(viewer), *_matching(user_id, wanted))
    return (await connection.scalars(_newest(query).limit(size))).all()


async def editions(connection: AsyncConnection, viewer: User | None, user_id: str) -> Sequence[str]:
    query = select(seat_results.c.edition).distinct().where(seat_results.c.user_id == user_id, may_list(viewer))
    return sorted(await connection.scalars(query))


def _newest(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    return query.order_by(seat_results.c.ended_at.desc(), seat_results.c.room_id)


def _matching(user_id: str, wanted: ArchiveFilter) -> list[ColumnElement[bool]]:
    own = seat_results.c
    outcomes = {Outcome.WON: own.place == 1, Outcome.LOST: own.place > 1, Outcome.FORFEITED: own.forfeited}
    conditions = [
        own.user_id == user_id,
        own.game == wanted.game if wanted.game else None,
        own.edition == wanted.edition if wanted.edition else None,
        own.ended_at >= wanted.since if wanted.since else None,
        own.ended_at < wanted.before if wanted.before else None,
        outcomes[wanted.outcome] if wanted.outcome else None,
        _against(wanted.opponent) if wanted.opponent else None,
    ]
    return [each for each in conditions if each is not None]


def _against(opponent: str) -> ColumnElement[bool]:
    if opponent.startswith(BOT_PREFIX):
        at_table = select(_rival.c.seat).where(_rival.c.bot == opponent.removeprefix(BOT_PREFIX))
        return at_table.where(_rival.c.room_id == seat_results.c.room_id, _rival.c.seat != seat_results.c.seat).exists()
    # A guest with another name at the table is found by that name alone.
    is_named = case(
        (users.c.name == SEAT_NAME, users.c.name_key == name_key(opponent)),
        else_=func.lower(SEAT_NAME) == func.lower(opponent),
    )
    at_table = (
        select(members.c.seat)
        .join_from(members, users)
        .where(is_named | (users.c.id == opponent), users.c.deleted_at.is_(None))
    )
    other_seat = (members.c.room_id == seat_results.c.room_id) & (members.c.seat != seat_results.c.seat)
    return at_table.where(other_seat, ~members.c.by_link).exists()


def _seats(viewer: User | None) -> Select[*tuple[Any, ...]]:
    same_seat = (accuracies.c.room_id == seat_results.c.room_id) & (accuracies.c.seat == seat_results.c.seat)
    shown = (seat_results.c[name] for name in ("room_id", "seat", "ended_at", "place", "score", "forfeited"))
    return (
        select(*shown, accuracies.c.accuracy, HAS_PROFILE.label("has_profile"), may_open(viewer).label("may_open"))
        .select_from(seat_results.join(users, users.c.id == seat_results.c.user_id).outerjoin(accuracies, same_seat))
        .order_by(seat_results.c.seat)
    )


def _game(room: Room, rows: Sequence[Any], own_seat: int) -> ArchivedGame:
    seats = [
        ArchivedSeat(row.seat, room.seats[row.seat].user, bool(row.has_profile), row.place, row.score, row.forfeited)
        for row in rows
    ]
    own = rows[own_seat]
    return ArchivedGame(
        room=room if own.may_open else None,
        game=room.setup.game,
        edition=room.setup.edition,
        rated=room.rated,
        ended_at=own.ended_at,
        seats=seats,
        own=seats[own_seat],
        accuracy=own.accuracy,
    )
