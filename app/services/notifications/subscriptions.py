"""A user's web push subscriptions and webhook."""

from app.delivery import push
from app.delivery.http import host_of
from app.delivery.push import Subscription
from app.delivery.webhooks import WebhookFormat
from app.domain.errors import Invalid
from app.domain.room import User
from app.services.notifications import catch_up, preferences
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
    """Adds a push subscription, taking it from any other user. Past the limit, the user's oldest is removed."""
    endpoint, p256dh, auth = subscription
    safe = endpoint.startswith("https://") or ctx.settings.allow_private_receivers
    if not (safe and host_of(endpoint) and subscription.has_valid_keys()):
        raise Invalid(NotificationReason.BAD_SUBSCRIPTION)
    details = {"p256dh": p256dh, "auth": auth, "label": label, "session": token_hash(session)}
    async with ctx.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        existing = await receivers.of_user(connection, user.id, Channel.PUSH)
        others = [
            each for each in existing if each.details["session"] != details["session"] and each.target != endpoint
        ]
        kept = others[1 - MAX_BROWSERS_PER_USER :]
        await receivers.remove(connection, [each for each in existing if each not in kept])
        await receivers.remove(connection, await receivers.by_target(connection, Channel.PUSH, endpoint))
        await receivers.add(
            connection, preferences.new_receiver(ctx, user.id, Channel.PUSH, endpoint, existing, **details)
        )
        await preferences.create_defaults(ctx, connection, user.id, language, zone)
    await catch_up.queue_waiting(ctx, user.id)


async def renew(ctx: AppContext, user: User, session: str, subscription: Subscription) -> None:
    """Replaces this session's push subscription, if it has one, after the browser has rotated it."""
    chosen = await preferences.get(ctx, user)
    for old in chosen.of(Channel.PUSH):
        if old.details["session"] == token_hash(session) and chosen.preferences is not None:
            await subscribe(ctx, user, session, subscription, old.details["label"], chosen.preferences.language)


async def unsubscribe_browser(ctx: AppContext, session: str) -> None:
    """Call before the session ends, so that the browser's next user gets none of these notifications."""
    async with ctx.database.write() as connection:
        existing = await receivers.of_session(connection, token_hash(session))
        await receivers.remove(connection, existing)


async def move_to_session(ctx: AppContext, user_id: str, old: str, new: str) -> None:
    """Moves a browser's push subscription to its new session token."""
    async with ctx.database.write() as connection:
        for browser in await receivers.of_user(connection, user_id, Channel.PUSH):
            if browser.details["session"] == token_hash(old):
                await receivers.set_details(connection, browser.id, {**browser.details, "session": token_hash(new)})


async def unsubscribe_all(ctx: AppContext, user_id: str, but: str | None = None) -> None:
    """Removes all of the user's push subscriptions, except that of the session `but`."""
    kept = but and token_hash(but)
    async with ctx.database.write() as connection:
        existing = await receivers.of_user(connection, user_id, Channel.PUSH)
        await receivers.remove(connection, [browser for browser in existing if browser.details["session"] != kept])


async def set_webhook(
    ctx: AppContext, user: User, form: WebhookFormat, url: str, language: str, zone: str = ""
) -> None:
    """Replaces the user's webhook. The SSRF check runs on every send, not here."""
    url = url.strip()
    if host_of(url) is None:
        raise Invalid(NotificationReason.BAD_WEBHOOK)
    async with ctx.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        before = await receivers.of_user(connection, user.id, Channel.WEBHOOK)
        await receivers.remove(connection, before)
        await receivers.add(connection, preferences.new_receiver(ctx, user.id, Channel.WEBHOOK, url, before, form=form))
        await preferences.create_defaults(ctx, connection, user.id, language, zone)
    await catch_up.queue_waiting(ctx, user.id)
