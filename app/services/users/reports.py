"""Players report a message, a player, or a game at a move, and read the reply."""

from app.domain.errors import Invalid, Reason, translatable
from app.domain.history import seqs_of_moves
from app.domain.news import NewsKind
from app.domain.room import User
from app.services.errors import CommonReason, NotFound, TooMany
from app.services.gameplay import chat
from app.services.rooms.permissions import devices_of, require_started
from app.services.runtime import news
from app.services.runtime.context import AppContext
from app.services.text import clean_text, is_blank
from app.services.tokens import new_id
from app.services.users import profiles
from app.storage.gameplay import chat as chat_store
from app.storage.users import reports
from app.storage.users.reports import Report, ReportKind, ReportSubject

__all__ = [
    "Report",
    "ReportKind",
    "ReportSubject",
    "last_move",
    "read_own",
    "report_game",
    "report_message",
    "report_player",
]


MAX_TEXT_LENGTH = 1000
MAX_OPEN_REPORTS_PER_USER = 20
_REPORTS_SHOWN = 100


class ReportReason(Reason):
    REPORT_EMPTY = translatable("Please say what is wrong.")
    REPORT_OF_SELF = translatable("You cannot report yourself.")
    TOO_MANY_REPORTS = translatable("{most} of your reports are waiting for a reply. Please wait for those first.")


async def report_message(ctx: AppContext, user: User, room_id: str, number: int) -> None:
    room = (await ctx.rooms.get_current(room_id)).room
    if (await chat.message_of_another_user(ctx, user, room, number)).reported:
        return
    # Read the message from storage: its text is withheld from a reporter who muted the author.
    async with ctx.database.read() as connection:
        (message,) = await chat_store.messages_between(connection, room_id, number, number)
    seat = room.seat_of(message.author.id)
    author = message.author if seat is None else room.seats[seat].user
    await _add_report(ctx, user, ReportSubject(ReportKind.MESSAGE, room_id, author.id, number), "", message.text)


async def report_player(ctx: AppContext, user: User, player_id: str, text: str, room_id: str | None = None) -> None:
    """Reports a player. `room_id` is the room where it happened, if any."""
    player = await profiles.get(ctx, player_id)
    own = {user.id} if room_id is None else devices_of((await ctx.rooms.get_current(room_id)).room, user.id)
    if player.id in own:
        raise Invalid(ReportReason.REPORT_OF_SELF)
    await _add_report(ctx, user, ReportSubject(ReportKind.PLAYER, room_id, player.id), _clean_report_text(text))


async def report_game(ctx: AppContext, user: User, room_id: str, move: int, text: str) -> None:
    """Moves are counted as in the history: from 1, and 0 is the set-up."""
    rows = await _move_seqs(ctx, room_id)
    if not 0 <= move < len(rows):
        raise NotFound(CommonReason.NO_SUCH_MOVE, last=len(rows) - 1)
    await _add_report(
        ctx, user, ReportSubject(ReportKind.GAME, room_id, move=move, seq=rows[move]), _clean_report_text(text)
    )


async def last_move(ctx: AppContext, room_id: str) -> int:
    return len(await _move_seqs(ctx, room_id)) - 1


async def read_own(ctx: AppContext, user: User) -> list[Report]:
    """Returns the user's reports, newest first, and marks their replies as read."""
    async with ctx.database.read() as connection:
        own = await reports.made_by(connection, user.id, None)
    if unread_ids := [each.id for each in own if each.reply_unread]:
        async with ctx.database.write() as connection:
            await reports.mark_read(connection, unread_ids)
            await news.withdraw(connection, user.id, NewsKind.REPORT_ANSWERED)
    return [each for number, each in enumerate(own) if number < _REPORTS_SHOWN or each.reply_unread]


def _clean_report_text(text: str) -> str:
    text = clean_text(text.strip(), MAX_TEXT_LENGTH)
    if is_blank(text):
        raise Invalid(ReportReason.REPORT_EMPTY)
    return text


async def _move_seqs(ctx: AppContext, room_id: str) -> list[int]:
    """The log's `seq` for the set-up, and for each move that stands."""
    return [1, *seqs_of_moves(require_started((await ctx.rooms.get_current(room_id)).session).history)]


async def _add_report(ctx: AppContext, user: User, subject: ReportSubject, text: str, quote: str = "") -> None:
    async with ctx.database.write() as connection:
        waiting = await reports.count_open(connection, MAX_OPEN_REPORTS_PER_USER, user.id)
        if ctx.limits.enabled and waiting >= MAX_OPEN_REPORTS_PER_USER:
            raise TooMany(ReportReason.TOO_MANY_REPORTS, most=MAX_OPEN_REPORTS_PER_USER)
        await reports.add(ctx.database, connection, new_id(), user.id, subject, text, quote, ctx.now())
