"""Answering reports, hiding messages and renaming rooms."""

from dataclasses import replace
from typing import NamedTuple

from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.game_session import GameSession
from app.domain.news import News, NewsKind
from app.domain.room import Room, User
from app.services.admin import audit
from app.services.errors import CommonReason, NotFound
from app.services.runtime import news
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.text import MAX_ROOM_NAME_LENGTH, clean_name, clean_text, is_blank
from app.services.tokens import is_id
from app.services.users.reports import MAX_TEXT_LENGTH
from app.storage.database import Connection
from app.storage.gameplay import chat
from app.storage.gameplay.chat import ChatMessage
from app.storage.users import reports
from app.storage.users.reports import Report

__all__ = [
    "ChatMessage",
    "OpenReports",
    "Report",
    "chat_of",
    "list_reports",
    "open_reports",
    "rename_room",
    "reply",
    "set_hidden",
]


REPORTS_PER_PAGE = 25
MAX_COUNTED = 1000
_MESSAGES_SHOWN = 500
_MAX_MESSAGE_NUMBER = 2**31 - 1


class ModerationReason(Reason):
    NO_SUCH_REPORT = translatable("There is no such report. Its maker may have deleted their account.")
    REPLY_EMPTY = translatable("Please type a reply.")
    ALREADY_ANSWERED = translatable("This report has been answered already.")
    ALREADY_HIDDEN = translatable("That message is hidden already.")
    NOT_HIDDEN = translatable("That message is not hidden.")


class ModerationAction(audit.AuditAction):
    REPLIED = translatable("Replied to a report")
    MESSAGE_HIDDEN = translatable("Hid message {number}")
    MESSAGE_SHOWN = translatable("Showed message {number} again")
    ROOM_RENAMED = translatable("Renamed a room from “{old}” to “{new}”")


class OpenReports(NamedTuple):
    # Capped at `MAX_COUNTED`.
    total: int
    oldest: list[Report]


async def open_reports(ctx: AppContext, limit: int = 5) -> OpenReports:
    async with ctx.database.read() as connection:
        return OpenReports(
            await reports.count_open(connection, MAX_COUNTED), await reports.page(connection, True, None, limit)
        )


async def list_reports(ctx: AppContext, is_open: bool, after_id: str = "") -> tuple[list[Report], bool]:
    """Returns a page of reports, and whether more follow."""
    async with ctx.database.read() as connection:
        after = await _report(connection, after_id) if after_id else None
        found = await reports.page(connection, is_open, after, REPORTS_PER_PAGE + 1)
    return found[:REPORTS_PER_PAGE], len(found) > REPORTS_PER_PAGE


async def reply(ctx: AppContext, admin: User, report_id: str, text: str) -> None:
    """Stores the reply and closes the report."""
    text = clean_text(text.strip(), MAX_TEXT_LENGTH)
    if is_blank(text):
        raise Invalid(ModerationReason.REPLY_EMPTY)
    async with ctx.database.write() as connection:
        report = await _report(connection, report_id)
        if not await reports.answer(connection, report_id, text, ctx.now()):
            raise Conflict(ModerationReason.ALREADY_ANSWERED)
        room_id, user_id = report.subject.room_id, report.reporter.id
        await news.tell(ctx, connection, [News(user_id, NewsKind.REPORT_ANSWERED)])
        await audit.record(
            ctx, connection, admin, ModerationAction.REPLIED, room_id=room_id, user_id=user_id, reason=text
        )


async def chat_of(ctx: AppContext, room: Room) -> list[ChatMessage]:
    """Returns the room's latest messages, including hidden ones."""
    async with ctx.database.read() as connection:
        return await chat.messages_between(
            connection, room.id, room.message_count - _MESSAGES_SHOWN + 1, room.message_count
        )


async def set_hidden(ctx: AppContext, admin: User, room_id: str, number: int, hidden: bool) -> None:
    if not (is_id(room_id) and 1 <= number <= _MAX_MESSAGE_NUMBER):
        raise NotFound(CommonReason.NO_SUCH_MESSAGE)
    async with ctx.database.write() as connection:
        found = await chat.messages_between(connection, room_id, number, number)
        if not found:
            raise NotFound(CommonReason.NO_SUCH_MESSAGE)
        if not await chat.set_hidden(connection, room_id, number, hidden):
            raise Conflict(ModerationReason.ALREADY_HIDDEN if hidden else ModerationReason.NOT_HIDDEN)
        action = ModerationAction.MESSAGE_HIDDEN if hidden else ModerationAction.MESSAGE_SHOWN
        await audit.record(ctx, connection, admin, action, room_id=room_id, user_id=found[0].author.id, number=number)
    await invalidate_rooms(ctx, [room_id])


async def rename_room(ctx: AppContext, admin: User, room_id: str, name: str) -> None:
    """Renames the room. A blank name restores the default, which is based on the host's name."""
    name = clean_name(name, MAX_ROOM_NAME_LENGTH) if name.strip() else ""

    def decide(room: Room, _: GameSession | None) -> RoomChange:
        async def write_audit(connection: Connection) -> None:
            await audit.record(
                ctx, connection, admin, ModerationAction.ROOM_RENAMED, room_id=room_id, old=room.name, new=name
            )

        return RoomChange() if name == room.name else RoomChange(None, replace(room, name=name), write_audit)

    await commit(ctx, room_id, decide)


async def _report(connection: Connection, report_id: str) -> Report:
    if is_id(report_id) and (report := await reports.load(connection, report_id)):
        return report
    raise NotFound(ModerationReason.NO_SUCH_REPORT)
