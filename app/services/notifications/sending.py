"""Sends one notification by mail, web push or webhook, and the test that a user asks for."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from app.delivery import errors, push, webhooks
from app.delivery.errors import DeliveryError, ReceiverGone
from app.delivery.mail import Envelope
from app.domain.errors import Conflict
from app.domain.room import User
from app.services.notifications import signed_links
from app.services.notifications.errors import NotificationReason, as_failure
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.throttling import Throttle
from app.services.runtime.transports import Content, LinkMail
from app.services.tokens import new_id
from app.storage.notifications import preferences, receivers
from app.storage.notifications.kinds import Channel, NotificationKind
from app.storage.notifications.preferences import Recipient
from app.storage.notifications.receivers import Receiver

# How long a push waits for a phone that is off, if the turn has no deadline.
_PUSH_TTL = timedelta(days=7)

_TEST_MAIL_SECONDS = 20


async def send_game_mail(
    ctx: AppContext,
    recipient: Recipient,
    receiver: Receiver,
    news: Sequence[Content],
    message_id: str,
    references: Sequence[str],
) -> None:
    links = await signed_links.links_for(ctx, receiver)
    language = recipient.preferences.language
    envelope = Envelope(receiver.target, language, ctx.now(), message_id, references, links.unsubscribe)
    await ctx.transports.mailer.send(envelope, ctx.transports.composer.game_mail(recipient, news, links))


async def send_link_mail(
    ctx: AppContext, recipient: Recipient, address: str, request: LinkMail, message_id: str
) -> None:
    content = ctx.transports.composer.link_mail(recipient, request, ctx.settings.public_url)
    await ctx.transports.mailer.send(Envelope(address, recipient.preferences.language, ctx.now(), message_id), content)


async def send_push_or_webhook(
    ctx: AppContext, recipient: Recipient, receiver: Receiver, news: Content | None, tag: str
) -> None:
    """Sends a short message by push or webhook; a test message if `news` is None."""
    message, details, now = (
        ctx.transports.composer.short_message(recipient, news, ctx.settings.public_url),
        receiver.details,
        ctx.now(),
    )
    if receiver.channel is Channel.WEBHOOK:
        post = webhooks.build_post(webhooks.WebhookFormat(details["form"]), receiver.target, message)
    else:
        sender = push.VapidSender(await ctx.transports.push_key(), _contact(ctx))
        browser = push.Subscription(receiver.target, details["p256dh"], details["auth"])
        ttl = news.deadline - now if news and news.deadline else _PUSH_TTL
        post = await asyncio.to_thread(push.build_post, sender, browser, message, tag, ttl, now)
    await ctx.transports.http.send(post, now)


def _contact(ctx: AppContext) -> str:
    url = ctx.settings.public_url
    return url if url.startswith("https:") and not ctx.settings.mail_from else f"mailto:{ctx.transports.mailer.address}"


async def send_test(ctx: AppContext, user: User, channel: Channel) -> None:
    """Sends a test to each of the user's receivers on the channel. Raises the first failure."""
    async with ctx.database.write() as connection:
        recipient = await preferences.recipient(connection, user.id)
        targets = await receivers.of_user(connection, user.id, channel)
        if recipient is None or not targets:
            raise Conflict(NotificationReason.NO_RECEIVER)
        await throttling.spend_in_transaction(ctx, connection, *_test_throttles(user.id, targets))
    outcomes = await asyncio.gather(*(_send_one_test(ctx, recipient, receiver) for receiver in targets))
    async with ctx.database.write() as connection:
        for receiver, failure in zip(targets, outcomes, strict=True):
            if failure is None:
                await receivers.record_success(connection, [receiver.id], ctx.now())
            else:
                gone = isinstance(failure, ReceiverGone)
                await receivers.record_failure(connection, receiver.id, as_failure(failure), gone, ctx.now())
    if first := next(filter(None, outcomes), None):
        raise Conflict(NotificationReason.TEST_FAILED, cause=first)


async def _send_one_test(ctx: AppContext, recipient: Recipient, receiver: Receiver) -> DeliveryError | None:
    try:
        if receiver.channel is Channel.MAIL:
            request = LinkMail(NotificationKind.TEST, f"{ctx.settings.public_url}/notices")
            async with asyncio.timeout(_TEST_MAIL_SECONDS):
                await send_link_mail(ctx, recipient, receiver.target, request, new_id())
        else:
            await send_push_or_webhook(ctx, recipient, receiver, None, "test")
    except DeliveryError as failure:
        return failure
    except TimeoutError:
        return DeliveryError(errors.DeliveryReason.MAIL_SERVER_AWAY)
    return None


def _test_throttles(user_id: str, receivers: list[Receiver]) -> list[Throttle]:
    return [
        Throttle(f"test by {user_id}", 20, timedelta(hours=1), NotificationReason.TOO_MANY_NOTICES),
        *(
            Throttle(f"test to {each.route}", 5, timedelta(hours=1), NotificationReason.TOO_MANY_NOTICES)
            for each in receivers
        ),
    ]
