"""Talking at a table. Muting is the reader's own choice, and holds in every room."""

import logging

from app.domain.errors import Conflict, Invalid
from app.domain.room import Room, User
from app.services.access import devices_of
from app.services.errors import NotFound, Why
from app.services.limits import Rate
from app.services.names import clean_text, is_blank
from app.services.site import Site
from app.storage import talk
from app.storage.talk import Message

__all__ = ["Message", "latest", "report", "say", "set_muted"]

LONGEST_MESSAGE = 500
MESSAGES_SHOWN = 100

logger = logging.getLogger(__name__)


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
    if not room.said:
        return []
    return await _between(site, reader, room, room.said - MESSAGES_SHOWN + 1, room.said)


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
    (message,) = await _between(site, user, room, number, number)
    if message.author.id in devices_of(room, user.id):
        raise Invalid(Why.OWN_MESSAGE)
    return message


async def _between(site: Site, reader: User | None, room: Room, first: int, last: int) -> list[Message]:
    """A mute holds between all the devices of both people."""
    async with site.database.read() as connection:
        messages = await talk.messages_between(connection, room.id, reader.id if reader else None, first, last)
        if reader is None:
            return messages
        own = devices_of(room, reader.id)
        muted = await talk.muted_by(connection, own) - own
    return [each._replace(text=None) if muted & devices_of(room, each.author.id) else each for each in messages]
