"""The words by which a room is found: its id, its name and its players' names."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import ColumnElement, String, delete, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import Room
from app.storage.rooms.seat_names import SEAT_NAME
from app.storage.tables.rooms import members, room_words, rooms
from app.storage.tables.users import users

_MAX_WORD_LENGTH = 40
_ROOMS_PER_QUERY = 500


def words_in(*texts: str) -> set[str]:
    """Splits the texts into words, without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", " ".join(texts)).casefold())
    kinds = ((each, unicodedata.category(each)[0]) for each in plain)
    spaced = "".join(" " if kind in "PZC" else each for each, kind in kinds if kind != "M")
    return {word[:_MAX_WORD_LENGTH] for word in spaced.split()}


def has_word_prefix(beginning: str) -> ColumnElement[bool]:
    # Inline the bounds: the planner needs to know how common the word is to choose between the word and date indexes.
    low, high = (literal(text, String, literal_execute=True) for text in (beginning, beginning + "\U0010ffff"))
    found = select(room_words.c.room_id).where(room_words.c.word >= low, room_words.c.word < high)
    return rooms.c.id.in_(found.correlate(None))


async def index_room(connection: AsyncConnection, room: Room, before: Room | None = None) -> None:
    """Indexes a new room, or reindexes one that has changed from `before`."""
    old = words_in(before.id, before.name, *before.names) if before else set()
    if (new := words_in(room.id, room.name, *room.names)) != old:
        if before is not None:
            await _delete(connection, [room.id])
        await _add(connection, {room.id: new})


async def reindex_rooms(connection: AsyncConnection, room_ids: Sequence[str]) -> None:
    """Reindexes rooms from their stored names, after a change that bypassed `index_room`."""
    seated = (members.c.room_id == rooms.c.id) & members.c.by_link.is_(False)
    joined = rooms.outerjoin(members, seated).outerjoin(users, users.c.id == members.c.user_id)
    query = select(rooms.c.id, rooms.c.name, SEAT_NAME).select_from(joined)
    for first in range(0, len(room_ids), _ROOMS_PER_QUERY):
        some = room_ids[first : first + _ROOMS_PER_QUERY]
        found: dict[str, set[str]] = defaultdict(set)
        for room_id, name, player in await connection.execute(query.where(rooms.c.id.in_(some))):
            found[room_id] |= words_in(room_id, name, player or "")
        await _delete(connection, some)
        await _add(connection, found)


async def _delete(connection: AsyncConnection, room_ids: Sequence[str]) -> None:
    await connection.execute(delete(room_words).where(room_words.c.room_id.in_(room_ids)))


async def _add(connection: AsyncConnection, words: Mapping[str, Iterable[str]]) -> None:
    if rows := [{"room_id": room_id, "word": word} for room_id, some in words.items() for word in some]:
        await connection.execute(insert(room_words), rows)
