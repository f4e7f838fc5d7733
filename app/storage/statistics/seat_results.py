"""Writes the seats' results, and decides which games a viewer may be shown."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, false, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.domain.seat_results import SeatResult
from app.storage.tables.rooms import members, rooms
from app.storage.tables.statistics import seat_results, uncounted_games
from app.storage.tables.users import users

_COPIED = (
    select(members.c.room_id, members.c.seat, members.c.user_id, users.c.bot)
    .add_columns(rooms.c.game, rooms.c.edition, rooms.c.seat_count.label("seats"), rooms.c.public, rooms.c.rated)
    .select_from(members.join(rooms).join(users, users.c.id == members.c.user_id))
    .where(~members.c.by_link)
)
_UNCOUNTED = uncounted_games.join(rooms)


class Ending(NamedTuple):
    at: datetime
    seats: Sequence[SeatResult]


def may_open(viewer: User | None) -> ColumnElement[bool]:
    """Whether the viewer may learn the room's id, its name and its record: it is public, or they sat in it."""
    if viewer is None:
        return seat_results.c.public | false()
    own = select(members.c.room_id).where(members.c.user_id == viewer.id).correlate(None)
    # The second condition is implied by the third, and saves a player's own pages from reading all their seats.
    return seat_results.c.public | (seat_results.c.user_id == viewer.id) | seat_results.c.room_id.in_(own)


def may_list(viewer: User | None) -> ColumnElement[bool]:
    """Whether the viewer may learn who played the game, and when. Ratings tell that of every rated game."""
    return seat_results.c.rated | may_open(viewer)


async def replace(connection: AsyncConnection, by_room: Mapping[str, Ending | None]) -> None:
    """The caller has locked the rooms' rows, so that no seat changes hands meanwhile."""
    for table in (uncounted_games, seat_results):
        await connection.execute(delete(table).where(table.c.room_id.in_(by_room)))
    if endings := {room_id: ending for room_id, ending in by_room.items() if ending is not None}:
        copied = (await connection.execute(_COPIED.where(members.c.room_id.in_(endings)))).mappings()
        rows = [{**each, **_columns(endings[each["room_id"]], each["seat"])} for each in copied]
        await connection.execute(insert(seat_results), rows)


async def follow_seats(connection: AsyncConnection, former_id: str) -> None:
    """Gives the results of the seats that a user has handed over to the seats' new owners."""
    same_seat = (members.c.room_id == seat_results.c.room_id) & (members.c.seat == seat_results.c.seat)
    owner = select(members.c.user_id).where(same_seat, ~members.c.by_link).scalar_subquery()
    await connection.execute(update(seat_results).where(seat_results.c.user_id == former_id).values(user_id=owner))


async def uncounted(connection: AsyncConnection, after_id: str, size: int) -> Sequence[str]:
    """Returns older games that have no seat results yet. Damaged ones wait for their repair."""
    query = select(rooms.c.id).select_from(_UNCOUNTED).where(uncounted_games.c.room_id > after_id, ~rooms.c.set_aside)
    return (await connection.scalars(query.order_by(uncounted_games.c.room_id).limit(size))).all()


async def claim_uncounted(connection: AsyncConnection, room_id: str) -> bool:
    """Locks the room's row. False if a rewind, or another process, has written its results since it was listed."""
    await connection.execute(select(rooms.c.id).where(rooms.c.id == room_id).with_for_update(key_share=True))
    return bool(
        (await connection.execute(delete(uncounted_games).where(uncounted_games.c.room_id == room_id))).rowcount
    )


async def count_uncounted(connection: AsyncConnection, user_id: str) -> int:
    own = _UNCOUNTED.join(members, members.c.room_id == rooms.c.id)
    query = select(func.count()).select_from(own).where(members.c.user_id == user_id, ~rooms.c.set_aside)
    return await connection.scalar(query) or 0


def _columns(ending: Ending, seat: int) -> dict[str, object]:
    result = ending.seats[seat]
    derived = {"ended_at": ending.at, "best_character": result.best_character, "sheet": result.sheet._asdict()}
    return result._asdict() | derived
