"""Finding games, a page at a time or all of them."""

import re
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from app.domain.catalogue import GAMES
from app.domain.errors import Invalid, Reason, translatable
from app.domain.room import Status, User
from app.services import errors
from app.services.admin import audit, filters
from app.services.runtime.context import AppContext
from app.storage.admin import games
from app.storage.admin.games import STALLED_AFTER, Found, Now, Place, Search, Sort, Trouble
from app.storage.rooms.search_index import words_in

__all__ = ["STALLED_AFTER", "Found", "Search", "Sort", "Trouble"]


FIELDS = ("q", "player", "status", "game", "rated", "trouble", "from", "to", "sort")
PAGE_SIZE = 30
MOST_WORDS = 6
# Few enough that the tables served by this process hardly notice an export.
_ROOMS_A_BATCH = 200
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_LINK = re.compile(r"/(?:rooms|games)/([a-z2-7]{16})")


class Why(Reason):
    NO_WORDS = translatable("Search for a name or an id; punctuation alone finds nothing.")
    TOO_MANY_WORDS = translatable("Search for at most {most} words.")
    DAYS_REVERSED = translatable("The first day lies after the last.")


class Did(audit.Action):
    EXPORTED_GAMES = translatable("Exported a list of games")


class Page(NamedTuple):
    items: list[Found]
    next: str | None


def read_search(given: Mapping[str, str]) -> Search:
    typed = {field: given.get(field, "").strip() for field in FIELDS}
    status = filters.choice("status", typed["status"], tuple(Status))
    trouble = filters.choice("trouble", typed["trouble"], tuple(Trouble))
    rated = filters.choice("rated", typed["rated"], ("yes", "no"))
    first, last = filters.day("from", typed["from"]), filters.day("to", typed["to"])
    if first and last and first > last:
        raise Invalid(Why.DAYS_REVERSED)
    return Search(
        words=_words(typed["q"]),
        player_id=filters.identifier("player", typed["player"]),
        status=Status(status) if status else None,
        game=filters.choice("game", typed["game"], GAMES),
        rated=rated == "yes" if rated else None,
        trouble=Trouble(trouble) if trouble else None,
        since=first,
        before=last + timedelta(days=1) if last else None,
        sort=Sort(filters.choice("sort", typed["sort"], tuple(Sort)) or Sort.NEWEST),
    )


async def page(site: AppContext, search: Search, cursor: str | None = None, size: int = PAGE_SIZE) -> Page:
    after = _place(cursor) if cursor else None
    async with site.database.read() as connection:
        items = await games.find(connection, search, now_of(site), after, size + 1)
    if len(items) <= size:
        return Page(items, None)
    at, room_id = items[size - 1].place
    return Page(items[:size], f"{(at - _EPOCH) // _TICK}-{room_id}")


async def export(site: AppContext, admin: User, search: Search) -> AsyncIterator[list[Found]]:
    """Audited before the first batch. No connection is held while a slow reader takes one."""
    async with site.database.write() as connection:
        await audit.record(site, connection, admin, Did.EXPORTED_GAMES, user_id=search.player_id)

    async def batches() -> AsyncIterator[list[Found]]:
        cursor = None
        while True:
            items, cursor = await page(site, search, cursor, _ROOMS_A_BATCH)
            yield items
            if cursor is None:
                return

    return batches()


def now_of(site: AppContext) -> Now:
    return Now(site.now(), site.time.now())


def _words(text: str) -> frozenset[str]:
    """Of a pasted link, only the room's id."""
    words = {link[1]} if (link := _LINK.search(text)) else words_in(text)
    if text and not words:
        raise Invalid(Why.NO_WORDS)
    if len(words) > MOST_WORDS:
        raise Invalid(Why.TOO_MANY_WORDS, most=MOST_WORDS)
    return frozenset(words)


def _place(cursor: str) -> Place:
    parts = re.fullmatch(r"([0-9]{1,16})-([a-z0-9]{1,16})", cursor)
    if parts is None:
        raise Invalid(errors.CommonReason.BAD_CURSOR)
    return Place(_EPOCH + int(parts[1]) * _TICK, parts[2])
