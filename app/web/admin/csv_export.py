"""The list of games as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import AsyncIterator, Iterable

from app.domain.catalogue import GAMES
from app.services.admin.game_search import SearchResult
from app.web.i18n.translator import Translator
from app.web.rendering.waiting_room import room_title

_SEATS = max(game.seat_counts[-1] for game in GAMES.values())
_COLUMNS = (
    *("id", "name", "game", "variant", "status", "public", "rated", "set_aside"),
    *("opened_utc", "last_turn_utc", "log_rows"),
    *(f"player_{seat + 1}" for seat in range(_SEATS)),
)
# Matches where a formula could start. That includes the middle of a cell, because some spreadsheets, such as German
# ones, split at semicolons.
_BEFORE_A_FORMULA = re.compile(r"""(^|[;,\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")
# A spreadsheet shows the marks around a name in a title as boxes.
_ISOLATES = re.compile("[\u2068\u2069]")
# Without it, Excel reads UTF-8 as the local code page.
_BYTE_ORDER_MARK = "\ufeff"


def as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub(r"\1'", cell)


async def csv_of(translator: Translator, batches: AsyncIterator[list[SearchResult]]) -> AsyncIterator[str]:
    yield _BYTE_ORDER_MARK + _lines([_COLUMNS])
    async for batch in batches:
        yield _lines(_row(translator, found) for found in batch)


def _row(translator: Translator, found: SearchResult) -> list[object]:
    room = found.listed.room
    flags = (str(flag).lower() for flag in (room.public, room.rated, found.set_aside))
    moments = (f"{at:%Y-%m-%d %H:%M:%S}" for at in (room.created_at, found.waiting_since))
    players = [*map(as_text, room.names), *[""] * (_SEATS - len(room.names))]
    title = room.name or _ISOLATES.sub("", room_title(translator, room))
    about = (room.id, as_text(title), room.setup.game, room.setup.variant, room.status)
    return [*about, *flags, *moments, found.seq, *players]


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
