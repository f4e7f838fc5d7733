"""Renders the chat for one user, without the messages of those they have muted."""

from markupsafe import Markup

from app.domain.room import Room, User
from app.services.errors import StorageDown
from app.services.gameplay import chat
from app.services.gameplay.chat import VisibleMessage
from app.services.runtime.room_view import RoomView
from app.web.request_context import RequestContext, admitted_context_of


async def chat_region(request_ctx: RequestContext, view: RoomView) -> Markup:
    rows = _message_rows(request_ctx, view, await chat.latest(request_ctx.app, request_ctx.user, view.room))
    return request_ctx.renderer.macro(
        "gameplay/chat.html", "messages", view.room.id, rows, view.started, chat.MESSAGES_SHOWN
    )


def render_new_messages(request_ctx: RequestContext, view: RoomView, messages: list[VisibleMessage]) -> str:
    """The page places each message by its number, so a message may safely arrive twice or late."""
    if not messages:
        return ""
    return request_ctx.renderer.macro(
        "gameplay/chat.html", "new_messages", view.room.id, _message_rows(request_ctx, view, messages), view.started
    )


class SentChat:
    """Tracks the chat messages that one socket has been sent."""

    def __init__(self, request_ctx: RequestContext) -> None:
        self._request_ctx = request_ctx
        self._room: Room | None = None
        self._authors: set[User] = set()
        self._hidden: set[int] = set()

    def is_behind(self, room: Room) -> bool:
        return (shown := self._room) is None or (shown.version, shown.message_count) != (
            room.version,
            room.message_count,
        )

    async def update(self, view: RoomView) -> str:
        try:
            messages = await self._unsent_messages(view.room)
        except StorageDown:
            return ""
        self._room = view.room
        self._authors.update(each.author for each in messages)
        self._hidden.difference_update(each.number for each in messages)
        self._hidden.update(each.number for each in messages if each.hidden)
        return render_new_messages(self._request_ctx, view, messages)

    async def _unsent_messages(self, room: Room) -> list[VisibleMessage]:
        shown = self._room
        if shown is None or shown.seats != room.seats:
            return await self._since(room, 0)
        if room.version == shown.version:
            return await self._since(room, shown.message_count)
        # The room's version changed: an author without a seat may have been renamed, or an admin hid a message.
        messages = await self._since(room, 0)
        renamed = any(each.number <= shown.message_count and each.author not in self._authors for each in messages)
        if renamed:
            self._authors.clear()
        return [
            each
            for each in messages
            if renamed or each.number > shown.message_count or each.hidden != (each.number in self._hidden)
        ]

    async def _since(self, room: Room, number: int) -> list[VisibleMessage]:
        transcript = await chat.since(self._request_ctx.app, room, number)
        if transcript.mutes and self._request_ctx.user is None:
            # Since the socket opened, the user may have given a name in another tab and muted someone.
            self._request_ctx = await admitted_context_of(self._request_ctx.connection)
        return transcript.visible_to(self._request_ctx.user)


def _message_rows(
    request_ctx: RequestContext, view: RoomView, messages: list[VisibleMessage]
) -> list[tuple[VisibleMessage, int | None, bool]]:
    user_id, rows = request_ctx.user.id if request_ctx.user else None, []
    for message in messages:
        seat = view.room.seat_of(message.author.id)
        rows.append((message, seat, message.author.id == user_id or (seat is not None and seat == view.my_seat)))
    return rows
