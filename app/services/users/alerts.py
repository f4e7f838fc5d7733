"""Tells a user of changes to their account that they did not ask for, on every page until they answer."""

from datetime import timedelta
from typing import NamedTuple

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.notifications import catch_up, mail_addresses, triggers
from app.services.runtime.context import AppContext
from app.services.users.errors import AccountReason
from app.storage.database import Connection
from app.storage.notifications import receivers
from app.storage.notifications.kinds import Channel, NotificationKind
from app.storage.users import alerts
from app.storage.users.alerts import Alert, AlertKind

__all__ = ["AlertKind"]

# An address can reset the password, so it is taken without one only just after signing in.
ADDRESS_OFFER_LIFETIME = timedelta(minutes=15)


class ShownAlert(NamedTuple):
    kind: AlertKind
    value: str
    can_accept: bool


async def unanswered(ctx: AppContext, user: User) -> list[ShownAlert]:
    async with ctx.database.read() as connection:
        return [
            ShownAlert(each.kind, each.value, _can_accept(ctx, each))
            for each in await alerts.of_user(connection, user.id)
        ]


async def dismiss(ctx: AppContext, user: User, kind: AlertKind) -> None:
    async with ctx.database.write() as connection:
        await alerts.remove(connection, user.id, kind)


async def tell_of_rename(ctx: AppContext, connection: Connection, before: User) -> None:
    """An account also gets a mail, because it signs in with its name."""
    await alerts.add(ctx.database, connection, before.id, Alert(AlertKind.RENAMED, before.name, ctx.now()))
    if before.account and ctx.transports.mail_enabled:
        for receiver in await receivers.of_user(connection, before.id, Channel.MAIL):
            await triggers.queue_link_mail(
                ctx, connection, before.id, receiver.target, NotificationKind.RENAMED, "/account", None, receiver.id
            )


async def offer_guest_address(ctx: AppContext, guest: User, account: User) -> None:
    """Offers a guest's address to an account that has none.

    It is not simply moved: whoever confirmed it on a shared browser could reset the account's password.
    """
    address = await mail_addresses.confirmed(ctx, guest)
    if address is not None and await mail_addresses.confirmed(ctx, account) is None:
        async with ctx.database.write() as connection:
            await alerts.remove(connection, account.id, AlertKind.ADDRESS)
            await alerts.add(ctx.database, connection, account.id, Alert(AlertKind.ADDRESS, address, ctx.now()))


def _can_accept(ctx: AppContext, alert: Alert) -> bool:
    return alert.kind is AlertKind.ADDRESS and ctx.now() - alert.created_at < ADDRESS_OFFER_LIFETIME


async def accept_address(ctx: AppContext, user: User, language: str) -> None:
    """Makes the offered address the account's own. The guest has proved it already, so no mail is needed."""
    async with ctx.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        offers = [each for each in await alerts.of_user(connection, user.id) if _can_accept(ctx, each)]
        if offers:
            await mail_addresses.adopt(ctx, connection, user, offers[0].value, language)
        elif not await receivers.of_user(connection, user.id, Channel.MAIL):
            raise Conflict(AccountReason.OFFER_EXPIRED)
    await catch_up.queue_waiting(ctx, user.id)
