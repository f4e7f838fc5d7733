"""A player's archive: their finished games, filtered and in pages, and as a ZIP file of records."""

import io
import zipfile
from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from app.domain.catalogue import GAMES
from app.domain.errors import Invalid, Reason, Refusal, translatable
from app.domain.room import User
from app.services import params
from app.services.errors import NotFound
from app.services.gameplay import records
from app.services.params import ParamReason, page_offset
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.text import clean_text
from app.services.users import profiles
from app.services.users.profiles import Profile
from app.storage.statistics import archive, seat_results
from app.storage.statistics.archive import BOT_PREFIX, ArchivedGame, ArchiveFilter, ResultFilter
from app.storage.users.name_keys import MAX_PLAYER_NAME_LENGTH

__all__ = [
    "BOT_PREFIX",
    "ArchiveFilter",
    "ArchivePage",
    "ArchivedGame",
    "ResultFilter",
    "download",
    "owner",
    "page",
    "parse_filter",
]

FILTER_FIELDS = ("game", "edition", "opponent", "from", "to", "result")
GAMES_PER_PAGE = 20
MAX_DOWNLOADED_GAMES = 500
_MAX_EDITION_LENGTH = 100
# Lists the games that were rewound during a download, or whose logs are damaged.
_LEFT_OUT_FILE = "left-out.txt"


class ArchiveReason(Reason):
    DAYS_REVERSED = translatable("The first day is after the last one.")
    NO_RECORDS = translatable("None of these games has a record that you may download.")
    TOO_MANY_RECORDS = translatable("One download holds up to {most} games. Narrow the list, for example by date.")


class ArchivePage(NamedTuple):
    games: Sequence[ArchivedGame]
    # On all pages.
    total: int
    has_more: bool


class ArchiveOverview(NamedTuple):
    editions: Sequence[str]
    # The player's games from an older version that are still to be counted.
    uncounted: int


def parse_filter(given: Mapping[str, str]) -> ArchiveFilter:
    """Takes the values of `FILTER_FIELDS`. An empty one does not filter, and both days are included."""
    text = {field: given.get(field, "").strip() for field in FILTER_FIELDS}
    since, last = params.parse_day("from", text["from"]), params.parse_day("to", text["to"])
    if since and last and since > last:
        raise Invalid(ArchiveReason.DAYS_REVERSED)
    outcome = params.parse_choice("result", text["result"], tuple(ResultFilter))
    return ArchiveFilter(
        game=params.parse_choice("game", text["game"], GAMES),
        edition=clean_text(text["edition"], _MAX_EDITION_LENGTH) or None,
        opponent=clean_text(" ".join(text["opponent"].split()), MAX_PLAYER_NAME_LENGTH),
        since=since,
        before=last and last + timedelta(days=1),
        outcome=ResultFilter(outcome) if outcome else None,
    )


async def owner(ctx: AppContext, viewer: User | None, user_id: str) -> Profile:
    """Refuses a viewer who may not see this player's games. A guest has no profile, but may see their own."""
    if viewer is not None and viewer.id == user_id:
        return await profiles.get(ctx, user_id)
    return await profiles.get_visible(ctx, viewer, user_id)


async def overview(ctx: AppContext, viewer: User | None, player: Profile) -> ArchiveOverview:
    async with ctx.database.read() as connection:
        editions = await archive.editions(connection, viewer, player.id)
        return ArchiveOverview(editions, await seat_results.count_uncounted(connection, player.id))


async def page(
    ctx: AppContext, viewer: User | None, player: Profile, wanted: ArchiveFilter, number: int
) -> ArchivePage:
    offset = page_offset(number, GAMES_PER_PAGE)
    async with ctx.database.read() as connection:
        games, total = await archive.find(connection, viewer, player.id, wanted, offset, GAMES_PER_PAGE)
    if offset and not total:
        raise NotFound(ParamReason.NO_SUCH_PAGE)
    return ArchivePage(games, total, offset + GAMES_PER_PAGE < total)


async def download(
    ctx: AppContext, viewer: User | None, player: Profile, wanted: ArchiveFilter, ip: str
) -> AsyncIterator[bytes]:
    """Refuses at once, or returns the parts of a ZIP file with a record for each game that the viewer may open."""
    async with ctx.database.read() as connection:
        room_ids = await archive.openable_ids(connection, viewer, player.id, wanted, MAX_DOWNLOADED_GAMES + 1)
    if not room_ids:
        raise NotFound(ArchiveReason.NO_RECORDS)
    if len(room_ids) > MAX_DOWNLOADED_GAMES:
        raise Invalid(ArchiveReason.TOO_MANY_RECORDS, most=MAX_DOWNLOADED_GAMES)
    ctx.limits.spend(Rate.ARCHIVE_DOWNLOADS_PER_IP, ip)
    return _zipped(ctx, room_ids)


class _Unsent(io.RawIOBase):
    """Collects what `zipfile` writes. It cannot seek, so `zipfile` never goes back to bytes that were sent."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


async def _zipped(ctx: AppContext, room_ids: Sequence[str]) -> AsyncIterator[bytes]:
    unsent, left_out = _Unsent(), []
    with zipfile.ZipFile(unsent, "w", zipfile.ZIP_DEFLATED) as file:
        for room_id in room_ids:
            try:
                record = await records.record_of(ctx, room_id)
            except Refusal:
                left_out.append(f"{room_id}\n")
                continue
            file.writestr(records.file_name(record, room_id), record.model_dump_json(exclude_none=True))
            yield unsent.take()
        if left_out:
            file.writestr(_LEFT_OUT_FILE, "".join(left_out))
    yield unsent.take()
