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
from app.storage.lookups import among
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


class ResultFilter(StrEnum):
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
    outcome: ResultFilter | None = None


class ArchivedSeat(NamedTuple):
    seat: int
    user: User
    has_profile: bool
    place: int
    score: int
    forfeited: bool
    out_of_time: bool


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


async def find(
    connection: AsyncConnection, viewer: User | None, user_id: str, wanted: ArchiveFilter, offset: int, size: int
) -> tuple[list[ArchivedGame], int]:
    """Returns a page, newest first, and the number of games on all pages. Past the last page, that number is 0."""
    own = select(seat_results.c.room_id, seat_results.c.seat, func.count().over().label("total"))
    own = _newest(own.where(may_list(viewer), *_matching(user_id, wanted)))
    if not (found := (await connection.execute(own.offset(offset).limit(size))).all()):
        return [], 0
    own_seats = {row.room_id: row.seat for row in found}
    listed = await room_store.load_all(connection, select(rooms.c.id).where(rooms.c.id.in_(own_seats)))
    room_by_id = {each.room.id: each.room for each in listed}
    rows = defaultdict(list)
    for row in await connection.execute(_seats(viewer).where(seat_results.c.room_id.in_(own_seats))):
        rows[row.room_id].append(row)
    # A game that was rewound between the queries has no rows any more.
    games = [_game(room_by_id[each], rows[each], seat) for each, seat in own_seats.items() if each in rows]
    return games, found[0].total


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
    outcomes = {
        ResultFilter.WON: own.place == 1,
        ResultFilter.LOST: own.place > 1,
        ResultFilter.FORFEITED: own.forfeited,
    }
    conditions = [
        own.user_id == user_id,
        own.game == wanted.game if wanted.game else None,
        own.edition == wanted.edition if wanted.edition else None,
        own.ended_at >= wanted.since if wanted.since else None,
        own.ended_at < wanted.before if wanted.before else None,
        outcomes[wanted.outcome] if wanted.outcome else None,
        _against(user_id, wanted.opponent) if wanted.opponent else None,
    ]
    return [each for each in conditions if each is not None]


def _against(user_id: str, opponent: str) -> ColumnElement[bool]:
    own_rooms = select(seat_results.c.room_id).where(seat_results.c.user_id == user_id)
    if opponent.startswith(BOT_PREFIX):
        bots = select(_rival.c.room_id).where(_rival.c.bot == opponent.removeprefix(BOT_PREFIX))
        return among(seat_results.c.room_id, bots.where(among(_rival.c.room_id, own_rooms)))
    # A guest with another name at the table is found by that name alone.
    is_named = case(
        (users.c.name == SEAT_NAME, users.c.name_key == name_key(opponent)),
        else_=func.lower(SEAT_NAME) == func.lower(opponent),
    )
    # This condition only saves looking up the name of every opponent.
    namesakes = select(users.c.id).where((users.c.name_key == name_key(opponent)) | (users.c.id == opponent))
    may_be_named = members.c.user_id.in_(namesakes.correlate(None)) | members.c.seat_name.is_not(None)
    met = (
        select(members.c.room_id)
        .join_from(members, users)
        .where(among(members.c.room_id, own_rooms), members.c.user_id != user_id, ~members.c.by_link, may_be_named)
        .where(is_named | (users.c.id == opponent), users.c.deleted_at.is_(None))
    )
    return among(seat_results.c.room_id, met)


def _seats(viewer: User | None) -> Select[*tuple[Any, ...]]:
    same_seat = (accuracies.c.room_id == seat_results.c.room_id) & (accuracies.c.seat == seat_results.c.seat)
    shown = (
        seat_results.c[name] for name in ("room_id", "seat", "ended_at", "place", "score", "forfeited", "out_of_time")
    )
    return (
        select(*shown, accuracies.c.accuracy, HAS_PROFILE.label("has_profile"), may_open(viewer).label("may_open"))
        .select_from(seat_results.join(users, users.c.id == seat_results.c.user_id).outerjoin(accuracies, same_seat))
        .order_by(seat_results.c.seat)
    )


def _game(room: Room, rows: Sequence[Any], own_seat: int) -> ArchivedGame:
    seats = [
        ArchivedSeat(
            row.seat,
            room.seats[row.seat].user,
            bool(row.has_profile),
            row.place,
            row.score,
            row.forfeited,
            row.out_of_time,
        )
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
