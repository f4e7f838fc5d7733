"""Tokens for the links in notification mails. They are signed, so they need no storage."""

import base64
import hmac
from enum import StrEnum

from app.services.errors import NotFound
from app.services.notifications.errors import NotificationReason
from app.services.runtime.context import AppContext
from app.services.runtime.transports import MailLinks
from app.services.tokens import is_id
from app.storage.notifications import receivers
from app.storage.notifications.receivers import Receiver

_SIGNATURE_LENGTH = 24


class Purpose(StrEnum):
    UNSUBSCRIBE = "unsubscribe"
    RETURN = "return"


async def links_for(ctx: AppContext, receiver: Receiver) -> MailLinks:
    unsubscribe = await _token(ctx, Purpose.UNSUBSCRIBE, receiver.id)
    return MailLinks(ctx.settings.public_url, unsubscribe, await _token(ctx, Purpose.RETURN, receiver.id))


async def receiver_for(ctx: AppContext, purpose: Purpose, token: str) -> Receiver:
    receiver_id = token[:-_SIGNATURE_LENGTH]
    if is_id(receiver_id) and token.isascii() and hmac.compare_digest(token, await _token(ctx, purpose, receiver_id)):
        async with ctx.database.read() as connection:
            if receiver := await receivers.by_id(connection, receiver_id):
                return receiver
    raise NotFound(NotificationReason.MAIL_LINK_INVALID)


async def _token(ctx: AppContext, purpose: Purpose, receiver_id: str) -> str:
    signature = hmac.digest((await ctx.transports.link_key()).encode(), f"{purpose} {receiver_id}".encode(), "sha256")
    return receiver_id + base64.b32encode(signature).decode().lower()[:_SIGNATURE_LENGTH]
