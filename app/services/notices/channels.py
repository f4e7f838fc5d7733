"""Wording something for a receiver, and handing it to that receiver's channel."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from app.delivery import push, webhooks
from app.delivery.mail import Envelope
from app.services.notices import signed
from app.services.runtime.context import AppContext
from app.services.runtime.transports import GameNews, LinkMail
from app.storage.notices.kinds import Channel
from app.storage.notices.preferences import Reader
from app.storage.notices.receivers import Receiver

# How long a push waits for a phone that is off, if the turn has no deadline.
_PUSH_KEPT = timedelta(days=7)


async def mail_news(
    site: AppContext,
    reader: Reader,
    receiver: Receiver,
    news: Sequence[GameNews],
    message_id: str,
    references: Sequence[str],
) -> None:
    links = await signed.links_for(site, receiver)
    language = reader.preferences.language
    envelope = Envelope(receiver.target, language, site.now(), message_id, references, links.unsubscribe)
    await site.post.mailer.send(envelope, site.post.composer.news_letter(reader, news, links))


async def mail_request(site: AppContext, reader: Reader, address: str, request: LinkMail, message_id: str) -> None:
    letter = site.post.composer.request_letter(reader, request, site.settings.public_url)
    await site.post.mailer.send(Envelope(address, reader.preferences.language, site.now(), message_id), letter)


async def post(site: AppContext, reader: Reader, receiver: Receiver, news: GameNews | None, tag: str) -> None:
    """By push or webhook. Without news, it is a test."""
    brief, details, now = site.post.composer.brief(reader, news, site.settings.public_url), receiver.details, site.now()
    if receiver.channel is Channel.WEBHOOK:
        posting = webhooks.posting(webhooks.Form(details["form"]), receiver.target, brief)
    else:
        sender = push.Sender(await site.post.push_key(), _contact(site))
        browser = push.Subscription(receiver.target, details["p256dh"], details["auth"])
        keep = news.deadline - now if news and news.deadline else _PUSH_KEPT
        posting = await asyncio.to_thread(push.posting, sender, browser, brief, tag, keep, now)
    await site.post.poster.send(posting, now)


def _contact(site: AppContext) -> str:
    url = site.settings.public_url
    return url if url.startswith("https:") and not site.settings.mail_from else f"mailto:{site.post.mailer.address}"
