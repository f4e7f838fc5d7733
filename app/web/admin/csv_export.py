"""The list of games as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import AsyncIterator

from app.domain.catalogue import GAMES
from app.services.admin.game_search import SearchResult
from app.web.csv_text import BYTE_ORDER_MARK, as_text, csv_lines
from app.web.i18n.translator import Translator
from app.web.rendering.waiting_room import room_title

_SEATS = max(game.seat_counts[-1] for game in GAMES.values())
_COLUMNS = (
    *("id", "name", "game", "variant", "status", "public", "rated", "set_aside"),
    *("opened_utc", "last_turn_utc", "log_rows"),
    *(f"player_{seat + 1}" for seat in range(_SEATS)),
)
# A spreadsheet shows the marks around a name in a title as boxes.
_ISOLATES = re.compile("[\u2068\u2069]")


async def csv_of(translator: Translator, batches: AsyncIterator[list[SearchResult]]) -> AsyncIterator[str]:
    yield BYTE_ORDER_MARK + csv_lines([_COLUMNS])
    async for batch in batches:
        yield csv_lines(_row(translator, found) for found in batch)


def _row(translator: Translator, found: SearchResult) -> list[object]:
    room = found.listed.room
    flags = (str(flag).lower() for flag in (room.public, room.rated, found.set_aside))
    moments = (f"{at:%Y-%m-%d %H:%M:%S}" for at in (room.created_at, found.waiting_since))
    players = [*map(as_text, room.names), *[""] * (_SEATS - len(room.names))]
    title = room.name or _ISOLATES.sub("", room_title(translator, room))
    about = (room.id, as_text(title), room.setup.game, room.setup.variant, room.status)
    return [*about, *flags, *moments, found.seq, *players]
