"""Room chat. Each user chooses whom to mute, and a mute applies in every room."""

import math
from datetime import datetime
from itertools import product
from typing import NamedTuple

from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.room import Room, User
from app.services.errors import CommonReason, Forbidden, NotFound
from app.services.rooms.permissions import devices_of
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.text import clean_text, is_blank
from app.storage.gameplay import chat
from app.storage.gameplay.chat import ChatMessage
from app.storage.users import blocks

MAX_MESSAGE_LENGTH = 500
MESSAGES_SHOWN = 100


class MuteReason(Reason):
    MUTED_BY_ADMIN = translatable("An admin has muted you. You can write again in {hours} h.")
    AUTHOR_BLOCKED = translatable("You have blocked this player. Unblock them on your account page.")


class VisibleMessage(NamedTuple):
    number: int
    author: User
    # None if the viewer has muted or blocked the author, or an admin has hidden the message.
    text: str | None
    at: datetime
    reported: bool
    hidden: bool


class Transcript(NamedTuple):
    """A range of a room's messages, with the mutes and reports needed to show them to any viewer."""

    room: Room
    messages: list[ChatMessage]
    mutes: set[tuple[str, str]]
    reports: set[tuple[str, int]]

    def visible_to(self, user: User | None) -> list[VisibleMessage]:
        """Returns the messages as this user sees them. A mute applies to all linked devices of both users."""
        user_id = user.id if user else ""
        own, visible = devices_of(self.room, user_id), []
        for number, author, text, at, hidden in self.messages:
            muted = not self.mutes.isdisjoint(product(own, devices_of(self.room, author.id) - own))
            reported = (user_id, number) in self.reports
            visible.append(VisibleMessage(number, author, None if muted or hidden else text, at, reported, hidden))
        return visible


async def send(ctx: AppContext, user: User, room_id: str, text: str) -> None:
    text = clean_text(" ".join(text.split()), MAX_MESSAGE_LENGTH)
    if is_blank(text):
        raise Invalid(CommonReason.MESSAGE_EMPTY)
    ctx.limits.spend(Rate.MESSAGES_PER_USER, user.id)
    room = (await ctx.rooms.get_current(room_id)).room
    async with ctx.database.write() as connection:
        # Check all linked devices, so that a private link cannot bypass an admin's mute.
        if until := await chat.muted_by_admin_until(connection, devices_of(room, user.id), ctx.now()):
            raise Forbidden(MuteReason.MUTED_BY_ADMIN, hours=math.ceil((until - ctx.now()).total_seconds() / 3600))
        await chat.add_message(connection, room_id, _author(room, user).id, text, ctx.now())
    ctx.pubsub.publish(room_id)
    await ctx.rooms.get_current(room_id)


async def latest(ctx: AppContext, user: User | None, room: Room) -> list[VisibleMessage]:
    return (await _between(ctx, room, room.message_count - MESSAGES_SHOWN + 1, room.message_count)).visible_to(user)


async def since(ctx: AppContext, room: Room, number: int) -> Transcript:
    """Loads the messages after `number`. A change wakes all of a room's sockets, so they share one query."""
    first = max(number, room.message_count - MESSAGES_SHOWN) + 1
    transcript: Transcript = await ctx.chat_loads.join(
        (room.id, room.version, room.message_count, first), lambda: _between(ctx, room, first, room.message_count)
    )
    return transcript


async def set_muted(ctx: AppContext, user: User, room_id: str, number: int, muted: bool) -> None:
    """Mutes or unmutes the author of a message."""
    room = (await ctx.rooms.get_current(room_id)).room
    author = (await message_of_another_user(ctx, user, room, number)).author
    async with ctx.database.write() as connection:
        if not muted and await blocks.keeps_out(connection, user.id, devices_of(room, author.id)):
            raise Conflict(MuteReason.AUTHOR_BLOCKED)
        await chat.set_muted(ctx.database, connection, user.id, devices_of(room, author.id), muted)
    # A device that came by a private link cannot lift the seat owner's mutes, which apply in other rooms too.
    if not muted and (await message_of_another_user(ctx, user, room, number)).text is None:
        raise Conflict(CommonReason.MUTED_ELSEWHERE)


async def message_of_another_user(ctx: AppContext, user: User, room: Room, number: int) -> VisibleMessage:
    if not 1 <= number <= room.message_count:
        raise NotFound(CommonReason.NO_SUCH_MESSAGE)
    (message,) = (await _between(ctx, room, number, number)).visible_to(user)
    if message.hidden:
        raise NotFound(CommonReason.NO_SUCH_MESSAGE)
    if message.author.id in devices_of(room, user.id):
        raise Invalid(CommonReason.OWN_MESSAGE)
    return message


def _author(room: Room, user: User) -> User:
    """A guest at a seat writes as that seat's player, on any device, so that moderation reaches the player."""
    seat = room.seat_of(user.id)
    return user if seat is None or user.account else room.seats[seat].user


async def _between(ctx: AppContext, room: Room, first: int, last: int) -> Transcript:
    if not last:
        return Transcript(room, [], set(), set())
    async with ctx.database.read() as connection:
        stored = await chat.messages_between(connection, room.id, first, last)
        messages = [each._replace(author=_author(room, each.author)) for each in stored]
        mutes = await blocks.silenced(
            connection, {user for each in messages for user in devices_of(room, each.author.id)}
        )
        return Transcript(room, messages, mutes, await chat.reports_between(connection, room.id, first, last))
