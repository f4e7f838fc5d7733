"""Which notifications a user wants, on which channel and when."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

from app.domain.errors import Invalid, Refusal
from app.domain.room import User
from app.services.notifications import catch_up
from app.services.notifications.errors import NotificationReason, as_refusal
from app.services.runtime.context import AppContext
from app.services.tokens import new_id
from app.storage.database import Connection
from app.storage.notifications import address_requests, outbox, preferences, receivers
from app.storage.notifications.kinds import OPTIONAL_KINDS, Channel, NotificationKind
from app.storage.notifications.preferences import Digest, Preferences
from app.storage.notifications.receivers import Receiver

__all__ = ["OPTIONAL_KINDS", "Channel", "Digest", "NotificationKind", "Preferences", "Receiver"]


# A player's first turn tells them that the game has begun.
DEFAULT_KINDS = frozenset(OPTIONAL_KINDS) - {NotificationKind.START}


class NotificationSettings(NamedTuple):
    # None until the user first sets up notifications.
    preferences: Preferences | None
    receivers: Sequence[Receiver]

    def of(self, channel: Channel) -> list[Receiver]:
        return [receiver for receiver in self.receivers if receiver.channel is channel]

    @property
    def channels_in_use(self) -> list[Channel]:
        return [receiver.channel for receiver in self.receivers if receiver.kinds and not receiver.gone]

    @property
    def notifies_of_turns(self) -> bool:
        return any(NotificationKind.TURN in receiver.kinds and not receiver.gone for receiver in self.receivers)


def kinds_of(on_channel: Sequence[Receiver]) -> frozenset[NotificationKind]:
    """Returns what a user has chosen for one channel. It is stored with each receiver, and the newest counts."""
    return on_channel[-1].kinds if on_channel else frozenset()


@cache
def zones() -> list[str]:
    """Returns the time zone names, including the older aliases that some browsers still report."""
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def failure_of(receiver: Receiver) -> Refusal | None:
    return as_refusal(receiver.failure)


async def get(ctx: AppContext, user: User) -> NotificationSettings:
    async with ctx.database.read() as connection:
        recipient = await preferences.recipient(connection, user.id)
        return NotificationSettings(recipient and recipient.preferences, await receivers.of_user(connection, user.id))


async def set_kinds(ctx: AppContext, user: User, channel: Channel, kinds: Collection[NotificationKind]) -> None:
    async with ctx.database.write() as connection:
        await receivers.set_kinds(connection, user.id, channel, set(kinds) & set(OPTIONAL_KINDS))
    await catch_up.queue_waiting(ctx, user.id)


async def set_times(ctx: AppContext, user: User, chosen: Preferences) -> None:
    if chosen.zone not in zones():
        raise Invalid(NotificationReason.UNKNOWN_ZONE, zone=chosen.zone[:40])
    if chosen.quiet and chosen.quiet_from == chosen.quiet_until:
        raise Invalid(NotificationReason.EMPTY_QUIET_HOURS)
    async with ctx.database.write() as connection:
        await preferences.store(ctx.database, connection, user.id, chosen)
        await outbox.reschedule(connection, user.id)


async def follow_page_language(ctx: AppContext, user: User, old: str, new: str) -> None:
    """Notifications follow the pages into a new language, unless they were set to another one than the pages."""
    if (await get(ctx, user)).preferences is not None:
        async with ctx.database.write() as connection:
            await preferences.replace_language(connection, user.id, old, new)


async def create_defaults(ctx: AppContext, connection: Connection, user_id: str, language: str, zone: str = "") -> None:
    """Gives a user without preferences the browser's language and time zone."""
    first = Preferences(language, zone) if zone and zone in zones() else Preferences(language)
    await preferences.create(ctx.database, connection, user_id, first)


def new_receiver(
    ctx: AppContext, user_id: str, channel: Channel, target: str, others: Sequence[Receiver], **details: str
) -> Receiver:
    """Builds a receiver with the same notification kinds as the user's other receivers on that channel."""
    return Receiver(new_id(), user_id, channel, target, details, kinds_of(others) or DEFAULT_KINDS, ctx.now())


async def remove_receiver(ctx: AppContext, user: User, channel: Channel, receiver_id: str) -> None:
    async with ctx.database.write() as connection:
        existing = await receivers.of_user(connection, user.id, channel)
        unwanted = [each for each in existing if each.id == receiver_id]
        await receivers.remove(connection, unwanted)
        if unwanted and channel is Channel.MAIL:
            # Otherwise the confirmation link would restore the address.
            await address_requests.withdraw(connection, user.id)
