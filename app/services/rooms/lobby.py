"""Lists of rooms: the public ones, and a user's own."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from app.domain.errors import Invalid
from app.domain.news import QUESTIONS, NewsKind
from app.domain.room import Status, User
from app.services.errors import CommonReason
from app.services.runtime import news
from app.services.runtime.context import AppContext
from app.storage.rooms import room_lists
from app.storage.rooms.room_lists import LobbyFilter, RoomCursor
from app.storage.rooms.rooms import ListedRoom

__all__ = [
    "ListedRoom",
    "LobbyFilter",
    "RoomPage",
    "list_rooms",
    "next_waiting",
    "own_rooms",
    "questions_for",
    "waiting_for",
]


PAGE_SIZE = 50
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class RoomPage(NamedTuple):
    items: list[ListedRoom]
    next: str | None


async def list_rooms(
    ctx: AppContext,
    of: User | None = None,
    cursor: str | None = None,
    size: int = PAGE_SIZE,
) -> RoomPage:
    """A user's rooms or, without one, the public rooms; newest first."""
    after = _parse_cursor(cursor) if cursor else None
    async with ctx.database.read() as connection:
        items = await room_lists.page(connection, of.id if of else None, after, size + 1)
    if len(items) <= size:
        return RoomPage(items, None)
    last = items[size - 1].room
    return RoomPage(items[:size], f"{(last.created_at - _EPOCH) // _TICK}-{last.id}")


async def own_rooms(ctx: AppContext, user: User, finished: int = 5) -> list[ListedRoom]:
    """Returns the user's unfinished rooms, their turns first and by deadline; then the last few finished."""

    def rank(each: ListedRoom) -> tuple[bool, bool, float]:
        waits = each.waits_for(user.id)
        ended = each.room.status in (Status.FINISHED, Status.ABANDONED)
        return ended, not waits, (waits and each.deadline_for(user.id)) or math.inf

    async with ctx.database.read() as connection:
        items = await room_lists.unfinished_and_last_finished(connection, user.id, finished)
    return sorted(items, key=rank)


async def waiting_for(ctx: AppContext, user: User) -> list[str]:
    """The ids of the games in which it is the user's turn, the most pressing first; then those that ask a question."""
    async with ctx.database.read() as connection:
        turns = await room_lists.waiting_for(connection, user.id)
    return list(dict.fromkeys([*turns, *await questions_for(ctx, user)]))


async def questions_for(ctx: AppContext, user: User) -> dict[str, NewsKind]:
    """By room: the question that waits for the user's answer."""
    return {
        each.room_id: each.kind for each in await news.of_user(ctx, user.id) if each.room_id and each.kind in QUESTIONS
    }


def next_waiting(waiting: Sequence[str], current: str) -> str | None:
    """Goes round the list from a room that still waits, and otherwise starts with the most pressing."""
    if current in waiting:
        place = waiting.index(current)
        waiting = [*waiting[place + 1 :], *waiting[:place]]
    return waiting[0] if waiting else None


def _parse_cursor(cursor: str) -> RoomCursor:
    parts = re.fullmatch(r"([0-9]{1,16})-([a-z0-9]+)", cursor)
    if parts is None:
        raise Invalid(CommonReason.BAD_CURSOR)
    return RoomCursor(_EPOCH + int(parts[1]) * _TICK, parts[2])
