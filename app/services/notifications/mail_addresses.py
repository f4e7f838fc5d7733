"""Users' mail addresses. An address counts once its owner has followed the link that was sent to it."""

from datetime import timedelta
from typing import NamedTuple

from email_validator import EmailNotValidError, validate_email

from app.domain.errors import Invalid, Refusal
from app.domain.room import User
from app.services.errors import NotFound
from app.services.notifications import catch_up, preferences, signed_links, triggers
from app.services.notifications.errors import NotificationReason, as_refusal
from app.services.notifications.signed_links import Purpose
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.throttling import Throttle
from app.services.tokens import new_token, token_hash
from app.storage.database import Connection
from app.storage.notifications import address_requests, outbox, receivers
from app.storage.notifications.address_requests import AddressRequest
from app.storage.notifications.kinds import Channel, NotificationKind
from app.storage.users import alerts, credentials
from app.storage.users.alerts import AlertKind

CONFIRMATION_LIFETIME = timedelta(days=3)
_MAX_ADDRESS_LENGTH = 254

_DAY = timedelta(days=1)


class MailAddresses(NamedTuple):
    confirmed: str | None
    pending: str | None


def clean_address(text: str) -> str:
    # Validation is slow for long input, and some mail clients would decode an RFC 2047 encoded word.
    if len(text) > _MAX_ADDRESS_LENGTH or "=?" in text:
        raise Invalid(NotificationReason.BAD_ADDRESS)
    try:
        address = validate_email(text.strip(), check_deliverability=False, test_environment=True).ascii_email
    except (EmailNotValidError, UnicodeError):
        raise Invalid(NotificationReason.BAD_ADDRESS) from None
    if address is None:
        raise Invalid(NotificationReason.ADDRESS_NOT_PLAIN)
    return address


async def get(ctx: AppContext, user: User) -> MailAddresses:
    async with ctx.database.read() as connection:
        known = await receivers.of_user(connection, user.id, Channel.MAIL)
        request = await address_requests.of_user(connection, user.id, ctx.now())
    address = known[0].target if known else None
    return MailAddresses(address, request.address if request and request.address != address else None)


async def confirmed(ctx: AppContext, user: User) -> str | None:
    return (await get(ctx, user)).confirmed


async def confirmation_failure(ctx: AppContext, user: User) -> Refusal | None:
    """Why the latest link to confirm an address has not gone out."""
    async with ctx.database.read() as connection:
        notification = await outbox.latest(connection, user.id, NotificationKind.CONFIRMATION)
    return None if notification is None else as_refusal(notification.failure)


async def owners(ctx: AppContext, email: str) -> list[str]:
    """Returns the ids of all users who confirmed the address; a household may share one."""
    try:
        address = clean_address(email)
    except Invalid:
        return []
    async with ctx.database.read() as connection:
        return [receiver.user_id for receiver in await receivers.by_target(connection, Channel.MAIL, address)]


async def change(ctx: AppContext, user: User, email: str | None, language: str, zone: str = "") -> None:
    """Requests a new address; the current one applies until that is confirmed. A blank one removes it."""
    address = clean_address(email) if email and email.strip() else None
    if address is not None:
        triggers.require_mail(ctx)
    async with ctx.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        known = await receivers.of_user(connection, user.id, Channel.MAIL)
        await address_requests.withdraw(connection, user.id, but=address or "")
        if address is None:
            await receivers.remove(connection, known)
            return
        await preferences.create_defaults(ctx, connection, user.id, language, zone)
        if address not in [receiver.target for receiver in known]:
            await credentials.drop_resets(connection, user.id)
            await _ask_to_confirm(ctx, connection, user, address)
    ctx.transports.outbox_changed.set()


async def request_for(ctx: AppContext, token: str) -> AddressRequest:
    async with ctx.database.read() as connection:
        return await _request(ctx, connection, token)


async def confirm(ctx: AppContext, token: str) -> AddressRequest:
    """Confirms the address that the token was sent to. Idempotent."""
    user_id = (await request_for(ctx, token)).user_id
    async with ctx.database.write() as connection:
        await receivers.lock_owner(connection, user_id)
        request = await _request(ctx, connection, token)
        await _store_confirmed(ctx, connection, user_id, request.address)
    await catch_up.queue_waiting(ctx, user_id)
    return request


async def adopt(ctx: AppContext, connection: Connection, user: User, address: str, language: str) -> None:
    """Gives the user an address that was confirmed before."""
    await address_requests.withdraw(connection, user.id)
    await preferences.create_defaults(ctx, connection, user.id, language, "")
    await _store_confirmed(ctx, connection, user.id, address)


async def _store_confirmed(ctx: AppContext, connection: Connection, user_id: str, address: str) -> None:
    known = await receivers.of_user(connection, user_id, Channel.MAIL)
    if address not in [receiver.target for receiver in known]:
        await receivers.remove(connection, known)
        await receivers.add(connection, preferences.new_receiver(ctx, user_id, Channel.MAIL, address, known))
        await alerts.remove(connection, user_id, AlertKind.ADDRESS)


async def subscriber(ctx: AppContext, token: str) -> str:
    return (await signed_links.receiver_for(ctx, Purpose.UNSUBSCRIBE, token)).target


async def unsubscribe(ctx: AppContext, token: str) -> str:
    """Turns off mail notifications. The address is kept for password resets."""
    receiver = await signed_links.receiver_for(ctx, Purpose.UNSUBSCRIBE, token)
    async with ctx.database.write() as connection:
        await receivers.set_kinds(connection, receiver.user_id, Channel.MAIL, ())
    return receiver.target


async def _ask_to_confirm(ctx: AppContext, connection: Connection, user: User, address: str) -> None:
    await throttling.spend_in_transaction(ctx, connection, *_confirmation_throttles(user.id, address))
    token = new_token()
    await address_requests.add(connection, user.id, address, token_hash(token), ctx.now() + CONFIRMATION_LIFETIME)
    await triggers.queue_link_mail(
        ctx,
        connection,
        user.id,
        address,
        NotificationKind.CONFIRMATION,
        f"/notices/confirm/{token}",
        CONFIRMATION_LIFETIME,
    )


async def _request(ctx: AppContext, connection: Connection, token: str) -> AddressRequest:
    request = await address_requests.by_token(connection, token_hash(token), ctx.now())
    if request is None:
        raise NotFound(NotificationReason.CONFIRMATION_INVALID)
    return request


def _confirmation_throttles(user_id: str, address: str) -> list[Throttle]:
    return [
        Throttle(f"confirmation by {user_id}", 10, _DAY, NotificationReason.TOO_MANY_NOTICES),
        Throttle(f"confirmation to {_mailbox_of(address)}", 5, _DAY, NotificationReason.TOO_MANY_NOTICES),
    ]


def _mailbox_of(address: str) -> str:
    """Normalises an address for throttling: many providers ignore dots and anything after a plus."""
    name, _, domain = address.lower().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"
