"""Talking at a table. Muting is the reader's own choice, and holds in every room."""

import logging
from datetime import datetime
from itertools import product
from typing import NamedTuple

from app.domain.errors import Conflict, Invalid
from app.domain.room import Room, User
from app.services.access import devices_of
from app.services.errors import NotFound, Why
from app.services.limits import Rate
from app.services.names import clean_text, is_blank
from app.services.site import Site
from app.storage import talk
from app.storage.talk import Said

LONGEST_MESSAGE = 500
MESSAGES_SHOWN = 100

logger = logging.getLogger(__name__)


class Message(NamedTuple):
    number: int
    author: User
    # None where the reader has muted the author.
    text: str | None
    at: datetime
    reported: bool


class Transcript(NamedTuple):
    """Some of a room's messages, and all it takes to show them to any reader."""

    room: Room
    said: list[Said]
    mutes: set[tuple[str, str]]
    reports: set[tuple[str, int]]

    def read_by(self, reader: User | None) -> list[Message]:
        """A mute holds between all the devices of both people."""
        reader_id = reader.id if reader else ""
        own, messages = devices_of(self.room, reader_id), []
        for number, author, text, at in self.said:
            muted = not self.mutes.isdisjoint(product(own, devices_of(self.room, author.id) - own))
            messages.append(Message(number, author, None if muted else text, at, (reader_id, number) in self.reports))
        return messages


async def say(site: Site, user: User, room_id: str, text: str) -> None:
    text = clean_text(" ".join(text.split()), LONGEST_MESSAGE)
    if is_blank(text):
        raise Invalid(Why.MESSAGE_EMPTY)
    site.limits.spend(Rate.MESSAGES_A_USER, user.id)
    await site.rooms.get(room_id)
    async with site.database.write() as connection:
        await talk.add_message(connection, room_id, user.id, text, site.now())
    site.feed.announce(room_id)
    await site.rooms.get_current(room_id)


async def latest(site: Site, reader: User | None, room: Room) -> list[Message]:
    return (await _between(site, room, room.said - MESSAGES_SHOWN + 1, room.said)).read_by(reader)


async def since(site: Site, room: Room, number: int) -> Transcript:
    """A change wakes all of a room's sockets together, so they share one load."""
    first = max(number, room.said - MESSAGES_SHOWN) + 1
    transcript: Transcript = await site.chat_loads.join(
        (room.id, room.version, first), lambda: _between(site, room, first, room.said)
    )
    return transcript


async def set_muted(site: Site, user: User, room_id: str, number: int, muted: bool) -> None:
    """Mutes or unmutes the author of a message."""
    room = (await site.rooms.get_current(room_id)).room
    author = (await _by_another(site, user, room, number)).author
    await talk.set_muted(site.database, user.id, devices_of(room, author.id), muted)
    # A private link opens a seat, and gives no say over what its owner mutes in other rooms.
    if not muted and (await _by_another(site, user, room, number)).text is None:
        raise Conflict(Why.MUTED_ELSEWHERE)


async def report(site: Site, user: User, room_id: str, number: int) -> None:
    room = (await site.rooms.get_current(room_id)).room
    if not (await _by_another(site, user, room, number)).reported:
        await talk.add_report(site.database, room_id, number, user.id, site.now())
        logger.warning("Message %d in room %s was reported by user %s.", number, room_id, user.id)


async def _by_another(site: Site, user: User, room: Room, number: int) -> Message:
    if not 1 <= number <= room.said:
        raise NotFound(Why.NO_SUCH_MESSAGE)
    (message,) = (await _between(site, room, number, number)).read_by(user)
    if message.author.id in devices_of(room, user.id):
        raise Invalid(Why.OWN_MESSAGE)
    return message


async def _between(site: Site, room: Room, first: int, last: int) -> Transcript:
    if not last:
        return Transcript(room, [], set(), set())
    async with site.database.read() as connection:
        said = await talk.messages_between(connection, room.id, first, last)
        mutes = await talk.mutes_of(connection, {user for each in said for user in devices_of(room, each.author.id)})
        return Transcript(room, said, mutes, await talk.reports_between(connection, room.id, first, last))
