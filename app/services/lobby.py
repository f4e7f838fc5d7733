"""Lists of rooms: the public ones, and a user's own."""

import asyncio
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from app.domain.errors import Invalid
from app.domain.room import Status, User
from app.services.errors import Why
from app.services.site import Site
from app.storage import lists
from app.storage.lists import After
from app.storage.rooms import Listed

__all__ = ["Listed", "Page", "list_rooms", "watched"]

PAGE_SIZE = 50
NOT_ABANDONED = (Status.OPEN, Status.PLAYING, Status.FINISHED)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class Page(NamedTuple):
    items: list[Listed]
    next: str | None


async def list_rooms(
    site: Site,
    of: User | None = None,
    statuses: Collection[Status] = NOT_ABANDONED,
    cursor: str | None = None,
    size: int = PAGE_SIZE,
) -> Page:
    """A user's rooms or, without one, the public rooms; newest first."""
    after = _after(cursor) if cursor else None
    async with site.database.read() as connection:
        items = await lists.page(connection, of.id if of else None, statuses, after, size + 1)
    if len(items) <= size:
        return Page(items, None)
    last = items[size - 1].room
    return Page(items[:size], f"{(last.created_at - _EPOCH) // _TICK}-{last.id}")


@contextmanager
def watched(site: Site, changed: asyncio.Event) -> Iterator[None]:
    site.lobby_watchers.add(changed)
    try:
        yield
    finally:
        site.lobby_watchers.discard(changed)


def _after(cursor: str) -> After:
    parts = re.fullmatch(r"([0-9]{1,16})-([a-z0-9]+)", cursor)
    if parts is None:
        raise Invalid(Why.BAD_CURSOR)
    return After(_EPOCH + int(parts[1]) * _TICK, parts[2])
