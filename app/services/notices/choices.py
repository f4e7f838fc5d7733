"""What a player wants to be told, by which channel and when."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.errors import Invalid, Refusal
from app.domain.room import User
from app.services.notices.reasons import Why, as_refusal
from app.services.runtime.context import AppContext
from app.services.tokens import new_id
from app.storage.notices import outbox, preferences, receivers, requests
from app.storage.notices.kinds import CHOICES, Channel, Kind
from app.storage.notices.preferences import Digest, Preferences
from app.storage.notices.receivers import Receiver

__all__ = ["CHOICES", "Channel", "Digest", "Kind", "Preferences", "Receiver"]


# A player's first turn tells them that the game has begun.
USUAL = frozenset(CHOICES) - {Kind.START}


class Chosen(NamedTuple):
    # None until they have asked for any notices.
    preferences: Preferences | None
    receivers: Sequence[Receiver]

    def of(self, channel: Channel) -> list[Receiver]:
        return [receiver for receiver in self.receivers if receiver.channel is channel]

    @property
    def is_told_of_turns(self) -> bool:
        return any(Kind.TURN in receiver.kinds and not receiver.gone for receiver in self.receivers)


@cache
def zones() -> list[str]:
    """With their older names, which some browsers still give."""
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def failure_of(receiver: Receiver) -> Refusal | None:
    return as_refusal(receiver.failure)


async def of(site: AppContext, user: User) -> Chosen:
    async with site.database.read() as connection:
        reader = await preferences.reader(connection, user.id)
        return Chosen(reader and reader.preferences, await receivers.of_user(connection, user.id))


async def choose_kinds(site: AppContext, user: User, channel: Channel, kinds: Collection[Kind]) -> None:
    async with site.database.write() as connection:
        await receivers.choose(connection, user.id, channel, set(kinds) & set(CHOICES))


async def choose_times(site: AppContext, user: User, chosen: Preferences) -> None:
    if chosen.zone not in zones():
        raise Invalid(Why.UNKNOWN_ZONE, zone=chosen.zone[:40])
    if chosen.quiet and chosen.quiet_from == chosen.quiet_until:
        raise Invalid(Why.EMPTY_QUIET_HOURS)
    async with site.database.write() as connection:
        await preferences.store(site.database, connection, user.id, chosen)
        await outbox.reconsider(connection, user.id)


async def choose_language(site: AppContext, user: User, language: str) -> None:
    """For someone who switches the pages' language."""
    if (await of(site, user)).preferences is not None:
        async with site.database.write() as connection:
            await note_reader(site, connection, user.id, language)


async def note_reader(
    site: AppContext, connection: AsyncConnection, user_id: str, language: str, zone: str = ""
) -> None:
    """The zone is their browser's, and counts only the first time."""
    first = Preferences(language, zone) if zone and zone in zones() else Preferences(language)
    await preferences.store(site.database, connection, user_id, first, only="language")


def new_receiver(
    site: AppContext, user_id: str, channel: Channel, target: str, others: Sequence[Receiver], **details: str
) -> Receiver:
    """It wants what the user's other receivers of that channel want."""
    kinds = others[-1].kinds if others else frozenset()
    return Receiver(new_id(), user_id, channel, target, details, kinds or USUAL, site.now())


async def remove(site: AppContext, user: User, channel: Channel, receiver_id: str) -> None:
    async with site.database.write() as connection:
        theirs = await receivers.of_user(connection, user.id, channel)
        unwanted = [each for each in theirs if each.id == receiver_id]
        await receivers.remove(connection, unwanted)
        if unwanted and channel is Channel.MAIL:
            # Else its link would bring it back.
            await requests.withdraw(connection, user.id)
