"""Players report a message, a player, or a game at a move, and read the reply."""

from app.domain.errors import Invalid, Reason, translatable
from app.domain.history import seqs_of_moves
from app.domain.room import User
from app.services.access import devices_of, require_started
from app.services.errors import CommonReason, NotFound, TooMany
from app.services.people import profiles
from app.services.runtime.context import AppContext
from app.services.table import chat
from app.services.text import clean_text, is_blank
from app.services.tokens import new_id
from app.storage import reports, talk
from app.storage.reports import Kind, Report, Subject

__all__ = ["Kind", "Report", "Subject", "last_move", "of_game", "of_message", "of_player", "read_own", "unread"]


LONGEST_TEXT = 1000
OPEN_REPORTS_A_USER = 20
_REPORTS_SHOWN = 100


class Why(Reason):
    REPORT_EMPTY = translatable("Please say what is wrong.")
    REPORT_OF_SELF = translatable("You cannot report yourself.")
    TOO_MANY_REPORTS = translatable("{most} of your reports are waiting for a reply. Please wait for those first.")


async def of_message(site: AppContext, user: User, room_id: str, number: int) -> None:
    room = (await site.rooms.get_current(room_id)).room
    if (await chat.by_another(site, user, room, number)).reported:
        return
    # Read afresh: the reporter may have muted it.
    async with site.database.read() as connection:
        (said,) = await talk.messages_between(connection, room_id, number, number)
    seat = room.seat_of(said.author.id)
    author = said.author if seat is None else room.seats[seat].user
    await _file(site, user, Subject(Kind.MESSAGE, room_id, author.id, number), "", said.text)


async def of_player(site: AppContext, user: User, player_id: str, text: str, room_id: str | None = None) -> None:
    """The room is where it happened, if it did at a table."""
    player = await profiles.person(site, player_id)
    own = {user.id} if room_id is None else devices_of((await site.rooms.get_current(room_id)).room, user.id)
    if player.id in own:
        raise Invalid(Why.REPORT_OF_SELF)
    await _file(site, user, Subject(Kind.PLAYER, room_id, player.id), _complaint(text))


async def of_game(site: AppContext, user: User, room_id: str, move: int, text: str) -> None:
    """Moves are counted as in the history: from 1, and 0 is the set-up."""
    rows = await _rows_of_moves(site, room_id)
    if not 0 <= move < len(rows):
        raise NotFound(CommonReason.NO_SUCH_MOVE, last=len(rows) - 1)
    await _file(site, user, Subject(Kind.GAME, room_id, move=move, seq=rows[move]), _complaint(text))


async def last_move(site: AppContext, room_id: str) -> int:
    return len(await _rows_of_moves(site, room_id)) - 1


async def read_own(site: AppContext, user: User) -> list[Report]:
    """Newest first. Their replies count as read from now on."""
    async with site.database.read() as connection:
        own = await reports.made_by(connection, user.id, None)
    if news := [each.id for each in own if each.reply_unread]:
        async with site.database.write() as connection:
            await reports.mark_read(connection, news)
    return [each for number, each in enumerate(own) if number < _REPORTS_SHOWN or each.reply_unread]


async def unread(site: AppContext, user: User) -> int:
    async with site.database.read() as connection:
        return await reports.count_unread(connection, user.id)


def _complaint(text: str) -> str:
    text = clean_text(text.strip(), LONGEST_TEXT)
    if is_blank(text):
        raise Invalid(Why.REPORT_EMPTY)
    return text


async def _rows_of_moves(site: AppContext, room_id: str) -> list[int]:
    """The log's `seq` for the set-up, and for each move that stands."""
    return [1, *seqs_of_moves(require_started((await site.rooms.get_current(room_id)).ledger).history)]


async def _file(site: AppContext, user: User, subject: Subject, text: str, quote: str = "") -> None:
    async with site.database.write() as connection:
        waiting = await reports.count_open(connection, OPEN_REPORTS_A_USER, user.id)
        if site.limits.enabled and waiting >= OPEN_REPORTS_A_USER:
            raise TooMany(Why.TOO_MANY_REPORTS, most=OPEN_REPORTS_A_USER)
        await reports.add(site.database, connection, new_id(), user.id, subject, text, quote, site.now())
