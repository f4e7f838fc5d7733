"""Rooms and who sits in them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, String, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.editions.file import EditionFile
from app.domain.game import Setup
from app.domain.game_clock import TimeControl
from app.domain.room import Room, Seat, Status, User
from app.storage.editions import files
from app.storage.rooms import search_index
from app.storage.rooms.seat_names import SEAT_NAME, with_distinct_names
from app.storage.tables.gameplay import log, messages
from app.storage.tables.rooms import members, rooms, seat_links
from app.storage.tables.users import users
from app.storage.users import companions


class Revision(NamedTuple):
    """A room's change counters, which show whether a cached copy is current."""

    version: int
    seq: int
    message_count: int

    def is_ahead_of(self, other: "Revision") -> bool:
        return any(own > others for own, others in zip(self, other, strict=True))


class ListedRoom(NamedTuple):
    room: Room
    to_move: tuple[int, ...]
    resigned: frozenset[int]
    # The seats that a human has to play now.
    awaited: tuple[int, ...] = ()
    # By seat, in site time.
    deadlines: tuple[float | None, ...] = ()
    halted: bool = False

    def waits_for(self, user_id: str) -> bool:
        return any(seat in self.awaited for seat in self.room.seats_of(user_id))

    def deadline_for(self, user_id: str) -> float | None:
        deadlines = (self.deadlines[seat] for seat in self.room.seats_of(user_id) if seat in self.awaited)
        return min((each for each in deadlines if each is not None), default=None)


_WITH_MEMBERS = (
    select(rooms, members, SEAT_NAME.label("user_name"), users.c.bot, users.c.account_key, users.c.companion_of)
    .select_from(rooms.outerjoin(members).outerjoin(users, users.c.id == members.c.user_id))
    .order_by(rooms.c.created_at.desc(), rooms.c.id.desc(), members.c.seat)
)
_BY_ID = _WITH_MEMBERS.where(rooms.c.id == bindparam("wanted"))
_OWN_NAME = select(users.c.name).where(users.c.id == bindparam("member_id")).scalar_subquery()
_ADD_MEMBER = insert(members).values(seat_name=func.nullif(bindparam("shown_name", type_=String), _OWN_NAME))
_LAST_SEQ = select(func.coalesce(func.max(log.c.seq), 0)).where(log.c.room_id == rooms.c.id).scalar_subquery()
_REVISIONS = select(rooms.c.id, rooms.c.version, _LAST_SEQ, rooms.c.said).where(
    rooms.c.id.in_(bindparam("ids", expanding=True))
)


async def add(connection: AsyncConnection, room: Room) -> None:
    idle = {"said": 0, "to_move": [], "resigned": [], "server_to_move": False}
    idle |= {"awaited": 0, "deadlines": [], "halted": False}
    idle |= {"summary_seq": 0, "set_aside": False}
    moments = dict.fromkeys(("created_at", "touched_at", "waiting_since", "lease_until"), room.created_at)
    row = {"id": room.id, "status": room.status, **idle, **moments, **_columns(room)}
    if room.setup.edition_file:
        await files.store(connection, room.setup.edition_file)
    await connection.execute(insert(rooms), row)
    await _add_members(connection, room, room.created_at)
    await search_index.index_room(connection, room)


async def replace(connection: AsyncConnection, before: Room, room: Room, now: datetime) -> bool:
    """Compare and set: False, with nothing written, if the room is no longer as it was."""
    # A running game's status belongs to its log.
    status = {"status": room.status, "waiting_since": now} if room.status is not before.status else {}
    unchanged = (rooms.c.id == room.id) & (rooms.c.version == before.version)
    change = update(rooms).where(unchanged).values(_columns(room) | status | {"touched_at": now})
    if not (await connection.execute(change)).rowcount:
        return False
    if room.setup.edition_file and room.setup.edition_file != before.setup.edition_file:
        await files.store(connection, room.setup.edition_file)
    await connection.execute(delete(members).where(members.c.room_id == room.id))
    await _add_members(connection, room, now)
    unseated = seat_links.c.user_id.not_in([seat.user.id for seat in room.seats])
    await connection.execute(delete(seat_links).where(seat_links.c.room_id == room.id, unseated))
    await search_index.index_room(connection, room, before)
    return True


async def bump_versions_for_user(connection: AsyncConnection, user_id: str) -> Sequence[str]:
    """Bumps the version of each room where the user has a seat or a message, to invalidate caches.

    Returns their ids.
    """
    spoke = rooms.c.id.in_(select(messages.c.room_id).where(messages.c.user_id == user_id))
    change = update(rooms).where(has_member(user_id) | spoke).values(version=rooms.c.version + 1).returning(rooms.c.id)
    room_ids: Sequence[str] = (await connection.scalars(change)).all()
    await search_index.reindex_rooms(connection, room_ids)
    return room_ids


async def load(connection: AsyncConnection, room_id: str) -> Room | None:
    rows = (await connection.execute(_BY_ID, {"wanted": room_id})).all()
    return _room(rows, await files.load(connection, [rows[0].edition_digest])) if rows else None


async def load_all(connection: AsyncConnection, ids: Select[Any]) -> list[ListedRoom]:
    """Newest first."""
    rows = await connection.execute(_WITH_MEMBERS.where(rooms.c.id.in_(ids.correlate(None))))
    groups = [list(group) for _, group in groupby(rows, key=lambda row: row.id)]
    editions = await files.load(connection, (group[0].edition_digest for group in groups))
    return [_listed(group, editions) for group in groups]


async def unfinished_seats_of(connection: AsyncConnection, user_id: str) -> Sequence[str]:
    """Returns the unfinished rooms where the user owns a seat, not counting seats reached by a private link."""
    own = select(rooms.c.id).join_from(members, rooms).where(members.c.user_id == user_id, ~members.c.by_link)
    return (await connection.scalars(own.where(rooms.c.status.in_((Status.OPEN, Status.PLAYING))))).all()


async def open_rooms_of(connection: AsyncConnection, user_id: str) -> Sequence[str]:
    waiting = select(rooms.c.id).where(has_member(user_id), rooms.c.status == Status.OPEN)
    return (await connection.scalars(waiting)).all()


async def set_damaged(connection: AsyncConnection, room_id: str, damaged: bool) -> None:
    await connection.execute(update(rooms).where(rooms.c.id == room_id).values(set_aside=damaged))


async def revisions(connection: AsyncConnection, room_ids: Sequence[str]) -> dict[str, Revision]:
    rows = await connection.execute(_REVISIONS, {"ids": room_ids})
    return {room_id: Revision(*counters) for room_id, *counters in rows}


def has_member(user_id: str) -> ColumnElement[bool]:
    return rooms.c.id.in_(select(members.c.room_id).where(members.c.user_id == user_id).correlate(None))


def _columns(room: Room) -> dict[str, object]:
    setup = room.setup
    return {
        "version": room.version,
        "name": room.name,
        "game": setup.game,
        "rules": setup.rules,
        "edition": setup.edition,
        "edition_digest": setup.edition_file.digest if setup.edition_file else None,
        "variant": setup.variant,
        "options": dict(setup.options),
        "seat_count": setup.seats,
        "public": room.public,
        "host_id": room.host_id,
        "rematch_id": room.rematch_id,
        "tournament_id": room.tournament_id,
        "rated": room.rated,
        "turn_seconds": room.turn_seconds,
        "clock_seconds": room.time_control and room.time_control.seconds,
        "clock_increment": room.time_control and room.time_control.increment,
        "auto_start": room.auto_start,
        "forked": room.forked,
    }


async def _add_members(connection: AsyncConnection, room: Room, now: datetime) -> None:
    await companions.add_new(connection, room, now)
    rows = [
        {
            "room_id": room.id,
            "user_id": user_id,
            "seat": number,
            "by_link": user_id != seat.user.id,
            "link_reissued": seat.link_reissued,
            "agreed_terms": seat.agreed_terms,
            "member_id": user_id,
            "shown_name": seat.user.name if user_id == seat.user.id else None,
        }
        for number, seat in enumerate(room.seats)
        for user_id in (seat.user.id, *seat.linked)
    ]
    if rows:
        await connection.execute(_ADD_MEMBER, rows)


def _listed(rows: Sequence[Row[Any]], editions: Mapping[str, EditionFile]) -> ListedRoom:
    row = rows[0]
    awaited = tuple(seat for seat in row.to_move if row.awaited >> seat & 1)
    return ListedRoom(
        _room(rows, editions), tuple(row.to_move), frozenset(row.resigned), awaited, tuple(row.deadlines), row.halted
    )


def _room(rows: Sequence[Row[Any]], editions: Mapping[str, EditionFile]) -> Room:
    first = rows[0]
    seats = tuple(
        Seat(
            User(row.user_id, row.user_name, row.bot, row.account_key is not None, companion_of=row.companion_of),
            frozenset(other.user_id for other in rows if other.by_link and other.seat == row.seat),
            row.link_reissued,
            row.agreed_terms,
        )
        for row in rows
        if row.user_id is not None and not row.by_link
    )
    return Room(
        id=first.id,
        name=first.name,
        setup=Setup(
            first.game,
            first.rules,
            first.edition,
            first.variant,
            first.seat_count,
            first.options,
            editions.get(first.edition_digest),
        ),
        public=first.public,
        host_id=first.host_id,
        created_at=first.created_at,
        seats=with_distinct_names(seats),
        status=Status(first.status),
        version=first.version,
        message_count=first.said,
        rematch_id=first.rematch_id,
        tournament_id=first.tournament_id,
        rated=first.rated,
        turn_seconds=first.turn_seconds,
        time_control=first.clock_seconds and TimeControl(first.clock_seconds, first.clock_increment),
        auto_start=first.auto_start,
        forked=first.forked,
    )
