"""Talking at a table. Muting is the reader's own choice, and holds in every room."""

import logging

from app.domain.errors import Invalid
from app.domain.room import Room, User
from app.services.errors import NotFound, Why
from app.services.limits import Rate
from app.services.names import clean_text
from app.services.site import Site
from app.storage import talk
from app.storage.talk import Message

__all__ = ["Message", "latest", "report", "say", "set_muted"]

LONGEST_MESSAGE = 500
MESSAGES_SHOWN = 100

logger = logging.getLogger(__name__)


async def say(site: Site, user: User, room_id: str, text: str) -> None:
    text = clean_text(" ".join(text.split()), LONGEST_MESSAGE)
    if not text:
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
    async with site.database.read() as connection:
        first = room.said - MESSAGES_SHOWN + 1
        return await talk.messages_between(connection, room.id, reader.id if reader else None, first, room.said)


async def set_muted(site: Site, user: User, room_id: str, number: int, muted: bool) -> None:
    """Mutes or unmutes the author of a message."""
    message = await _by_another(site, user, room_id, number)
    await talk.set_muted(site.database, user.id, message.author.id, muted)


async def report(site: Site, user: User, room_id: str, number: int) -> None:
    if not (await _by_another(site, user, room_id, number)).reported:
        await talk.add_report(site.database, room_id, number, user.id, site.now())
        logger.warning("Message %d in room %s was reported by user %s.", number, room_id, user.id)


async def _by_another(site: Site, user: User, room_id: str, number: int) -> Message:
    if not 1 <= number <= (await site.rooms.get_current(room_id)).room.said:
        raise NotFound(Why.NO_SUCH_MESSAGE)
    async with site.database.read() as connection:
        (message,) = await talk.messages_between(connection, room_id, user.id, number, number)
    if message.author.id == user.id:
        raise Invalid(Why.OWN_MESSAGE)
    return message
