"""Mail addresses. One counts once its owner has followed the link that was sent to it."""

from datetime import timedelta
from typing import NamedTuple

from email_validator import EmailNotValidError, validate_email
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.errors import Invalid, Refusal
from app.domain.room import User
from app.services.errors import NotFound
from app.services.notices import allowances, choices, queue, signed
from app.services.notices.reasons import Why, as_refusal
from app.services.notices.signed import Purpose
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.tokens import new_token, token_hash
from app.storage.notices import outbox, receivers, requests
from app.storage.notices.kinds import Channel, Kind
from app.storage.notices.requests import Request

TO_CONFIRM = timedelta(days=3)
_LONGEST = 254


class Addresses(NamedTuple):
    confirmed: str | None
    pending: str | None


def clean_address(text: str) -> str:
    # Checking takes long for a long one, and some mail programs would decode an encoded word.
    if len(text) > _LONGEST or "=?" in text:
        raise Invalid(Why.BAD_ADDRESS)
    try:
        address = validate_email(text.strip(), check_deliverability=False, test_environment=True).ascii_email
    except (EmailNotValidError, UnicodeError):
        raise Invalid(Why.BAD_ADDRESS) from None
    if address is None:
        raise Invalid(Why.ADDRESS_NOT_PLAIN)
    return address


async def of(site: AppContext, user: User) -> Addresses:
    async with site.database.read() as connection:
        known = await receivers.of_user(connection, user.id, Channel.MAIL)
        request = await requests.of_user(connection, user.id, site.now())
    address = known[0].target if known else None
    return Addresses(address, request.address if request and request.address != address else None)


async def confirmed(site: AppContext, user: User) -> str | None:
    return (await of(site, user)).confirmed


async def confirmation_failure(site: AppContext, user: User) -> Refusal | None:
    """Why the latest link to confirm an address has not gone out."""
    async with site.database.read() as connection:
        notice = await outbox.latest(connection, user.id, Kind.CONFIRMATION)
    return None if notice is None else as_refusal(notice.failure)


async def owners(site: AppContext, email: str) -> list[str]:
    """The ids of those who have confirmed it: a household may share one."""
    try:
        address = clean_address(email)
    except Invalid:
        return []
    async with site.database.read() as connection:
        return [receiver.user_id for receiver in await receivers.at(connection, Channel.MAIL, address)]


async def change(site: AppContext, user: User, email: str | None, language: str, zone: str = "") -> None:
    """The present address holds until the new one is confirmed. Without a new one, it is removed."""
    address = clean_address(email) if email and email.strip() else None
    if address is not None:
        queue.require_mail(site)
    async with site.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        known = await receivers.of_user(connection, user.id, Channel.MAIL)
        await requests.withdraw(connection, user.id, but=address or "")
        if address is None:
            await receivers.remove(connection, known)
            return
        await choices.note_reader(site, connection, user.id, language, zone)
        if address not in [receiver.target for receiver in known]:
            await _ask_to_confirm(site, connection, user, address)
    site.post.stirred.set()


async def request_for(site: AppContext, token: str) -> Request:
    async with site.database.read() as connection:
        return await _request(site, connection, token)


async def confirm(site: AppContext, token: str) -> Request:
    """Doing it twice is no error."""
    user_id = (await request_for(site, token)).user_id
    async with site.database.write() as connection:
        await receivers.lock_owner(connection, user_id)
        request = await _request(site, connection, token)
        known = await receivers.of_user(connection, user_id, Channel.MAIL)
        if request.address not in [receiver.target for receiver in known]:
            await receivers.remove(connection, known)
            await receivers.add(connection, choices.new_receiver(site, user_id, Channel.MAIL, request.address, known))
    return request


async def subscriber(site: AppContext, token: str) -> str:
    return (await signed.receiver_for(site, Purpose.UNSUBSCRIBE, token)).target


async def unsubscribe(site: AppContext, token: str) -> str:
    """The address is kept, for resetting a password."""
    receiver = await signed.receiver_for(site, Purpose.UNSUBSCRIBE, token)
    async with site.database.write() as connection:
        await receivers.choose(connection, receiver.user_id, Channel.MAIL, ())
    return receiver.target


async def _ask_to_confirm(site: AppContext, connection: AsyncConnection, user: User, address: str) -> None:
    await throttling.spend_in_transaction(site, connection, *allowances.for_confirmation(user.id, address))
    token = new_token()
    await requests.add(connection, user.id, address, token_hash(token), site.now() + TO_CONFIRM)
    await queue.link(site, connection, user.id, address, Kind.CONFIRMATION, f"/notices/confirm/{token}", TO_CONFIRM)


async def _request(site: AppContext, connection: AsyncConnection, token: str) -> Request:
    request = await requests.by_token(connection, token_hash(token), site.now())
    if request is None:
        raise NotFound(Why.CONFIRMATION_INVALID)
    return request
