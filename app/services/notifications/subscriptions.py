"""A user's web push subscriptions and webhook."""

from app.delivery import push
from app.delivery.http import host_of
from app.delivery.push import Subscription
from app.delivery.webhooks import WebhookFormat
from app.domain.errors import Invalid
from app.domain.room import User
from app.services.notifications import preferences
from app.services.notifications.errors import NotificationReason
from app.services.runtime.context import AppContext
from app.services.tokens import token_hash
from app.storage.notifications import receivers
from app.storage.notifications.kinds import Channel

__all__ = ["Subscription", "WebhookFormat", "host_of"]


MAX_BROWSERS_PER_USER = 10


async def public_key(ctx: AppContext) -> str:
    return push.public_key(await ctx.transports.push_key())


async def subscribe(
    ctx: AppContext, user: User, session: str, subscription: Subscription, label: str, language: str, zone: str = ""
) -> None:
    """A browser serves one user, so whoever had it before loses it. Past the limit, the oldest browser goes."""
    endpoint, p256dh, auth = subscription
    safe = endpoint.startswith("https://") or ctx.settings.allow_private_receivers
    if not (safe and host_of(endpoint) and subscription.has_keys()):
        raise Invalid(NotificationReason.BAD_SUBSCRIPTION)
    details = {"p256dh": p256dh, "auth": auth, "label": label, "session": token_hash(session)}
    async with ctx.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        theirs = await receivers.of_user(connection, user.id, Channel.PUSH)
        others = [each for each in theirs if each.details["session"] != details["session"] and each.target != endpoint]
        kept = others[1 - MAX_BROWSERS_PER_USER :]
        await receivers.remove(connection, [each for each in theirs if each not in kept])
        await receivers.remove(connection, await receivers.by_target(connection, Channel.PUSH, endpoint))
        await receivers.add(
            connection, preferences.new_receiver(ctx, user.id, Channel.PUSH, endpoint, theirs, **details)
        )
        await preferences.save_language(ctx, connection, user.id, language, zone)


async def renew(ctx: AppContext, user: User, session: str, subscription: Subscription) -> None:
    """For a browser that has been given a new subscription, if it had one here."""
    chosen = await preferences.get(ctx, user)
    for old in chosen.of(Channel.PUSH):
        if old.details["session"] == token_hash(session) and chosen.preferences is not None:
            await subscribe(ctx, user, session, subscription, old.details["label"], chosen.preferences.language)


async def unsubscribe_browser(ctx: AppContext, session: str) -> None:
    """Call it before the session ends, so that whoever uses the browser next is told nothing."""
    async with ctx.database.write() as connection:
        theirs = await receivers.of_session(connection, token_hash(session))
        await receivers.remove(connection, theirs)


async def move_to_session(ctx: AppContext, user_id: str, old: str, new: str) -> None:
    """For a browser whose session has been replaced."""
    async with ctx.database.write() as connection:
        for browser in await receivers.of_user(connection, user_id, Channel.PUSH):
            if browser.details["session"] == token_hash(old):
                await receivers.set_details(connection, browser.id, {**browser.details, "session": token_hash(new)})


async def unsubscribe_all(ctx: AppContext, user_id: str, but: str | None = None) -> None:
    """But for the browser with that session."""
    kept = but and token_hash(but)
    async with ctx.database.write() as connection:
        theirs = await receivers.of_user(connection, user_id, Channel.PUSH)
        await receivers.remove(connection, [browser for browser in theirs if browser.details["session"] != kept])


async def set_webhook(
    ctx: AppContext, user: User, form: WebhookFormat, url: str, language: str, zone: str = ""
) -> None:
    """Where the address leads is checked each time that something is sent to it."""
    url = url.strip()
    if host_of(url) is None:
        raise Invalid(NotificationReason.BAD_WEBHOOK)
    async with ctx.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        before = await receivers.of_user(connection, user.id, Channel.WEBHOOK)
        await receivers.remove(connection, before)
        await receivers.add(connection, preferences.new_receiver(ctx, user.id, Channel.WEBHOOK, url, before, form=form))
        await preferences.save_language(ctx, connection, user.id, language, zone)
