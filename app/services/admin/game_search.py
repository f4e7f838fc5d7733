"""Searches games for the dashboard's list and its CSV export."""

import re
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from app.domain.catalogue import GAMES
from app.domain.errors import Invalid, Reason, translatable
from app.domain.room import DefaultTitle, Status, User
from app.services import errors, params
from app.services.admin import audit
from app.services.runtime.context import AppContext
from app.storage.admin import game_search
from app.storage.admin.game_search import (
    STALLED_AFTER,
    CurrentTime,
    Search,
    SearchCursor,
    SearchResult,
    SortOrder,
    Trouble,
)
from app.storage.rooms.search_index import words_in

__all__ = ["STALLED_AFTER", "Search", "SearchResult", "SortOrder", "Trouble"]


FIELDS = ("q", "player", "status", "game", "rated", "trouble", "from", "to", "sort")
PAGE_SIZE = 30
# Enough for a pasted title.
MAX_WORDS = 16
# Batches are small, so that an export does not delay the games that this process serves.
_EXPORT_BATCH_SIZE = 200
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_LINK = re.compile(r"/(?:rooms|games)/([a-z2-7]{16})")


class SearchReason(Reason):
    NO_WORDS = translatable("Search for a name or an id; punctuation alone finds nothing.")
    TOO_MANY_WORDS = translatable("Search for at most {most} words.")
    DAYS_REVERSED = translatable("The first day lies after the last.")


class ExportAction(audit.AuditAction):
    EXPORTED_GAMES = translatable("Exported a list of games")


class SearchPage(NamedTuple):
    items: list[SearchResult]
    next: str | None


def parse_search(given: Mapping[str, str], default_titles: Mapping[DefaultTitle, str] | None = None) -> Search:
    """With `default_titles`, a room without a name is also found by the words of its title."""
    query = {field: given.get(field, "").strip() for field in FIELDS}
    status = params.parse_choice("status", query["status"], tuple(Status))
    trouble = params.parse_choice("trouble", query["trouble"], tuple(Trouble))
    rated = params.parse_choice("rated", query["rated"], ("yes", "no"))
    first, last = params.parse_day("from", query["from"]), params.parse_day("to", query["to"])
    if first and last and first > last:
        raise Invalid(SearchReason.DAYS_REVERSED)
    return Search(
        words=_words(query["q"]),
        title_words={title: words_in(text) for title, text in (default_titles or {}).items()},
        player_id=params.parse_id("player", query["player"]),
        status=Status(status) if status else None,
        game=params.parse_choice("game", query["game"], GAMES),
        rated=rated == "yes" if rated else None,
        trouble=Trouble(trouble) if trouble else None,
        since=first,
        before=last + timedelta(days=1) if last else None,
        sort=SortOrder(params.parse_choice("sort", query["sort"], tuple(SortOrder)) or SortOrder.NEWEST),
    )


async def page(ctx: AppContext, search: Search, cursor: str | None = None, size: int = PAGE_SIZE) -> SearchPage:
    after = _parse_cursor(cursor) if cursor else None
    async with ctx.database.read() as connection:
        items = await game_search.find(connection, search, current_time(ctx), after, size + 1)
    if len(items) <= size:
        return SearchPage(items, None)
    at, room_id = items[size - 1].cursor
    return SearchPage(items[:size], f"{(at - _EPOCH) // _TICK}-{room_id}")


async def export(ctx: AppContext, admin: User, search: Search) -> AsyncIterator[list[SearchResult]]:
    """Audits the export, then returns its batches. No connection is held while a slow client downloads one."""
    async with ctx.database.write() as connection:
        await audit.record(ctx, connection, admin, ExportAction.EXPORTED_GAMES, user_id=search.player_id)

    async def batches() -> AsyncIterator[list[SearchResult]]:
        cursor = None
        while True:
            items, cursor = await page(ctx, search, cursor, _EXPORT_BATCH_SIZE)
            yield items
            if cursor is None:
                return

    return batches()


def current_time(ctx: AppContext) -> CurrentTime:
    return CurrentTime(ctx.now(), ctx.time.now())


def _words(text: str) -> frozenset[str]:
    """Splits the query into search words. A pasted link is reduced to its room id."""
    words = {link[1]} if (link := _LINK.search(text)) else words_in(text)
    if text and not words:
        raise Invalid(SearchReason.NO_WORDS)
    if len(words) > MAX_WORDS:
        raise Invalid(SearchReason.TOO_MANY_WORDS, most=MAX_WORDS)
    return frozenset(words)


def _parse_cursor(cursor: str) -> SearchCursor:
    parts = re.fullmatch(r"([0-9]{1,16})-([a-z0-9]{1,16})", cursor)
    if parts is None:
        raise Invalid(errors.CommonReason.BAD_CURSOR)
    return SearchCursor(_EPOCH + int(parts[1]) * _TICK, parts[2])
