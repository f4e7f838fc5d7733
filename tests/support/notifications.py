"""A site that sends notices to local receivers, by a clock that the test moves."""

import asyncio

from sqlalchemy import select

from app.services.gameplay import moves
from app.services.notifications import mail_addresses, preferences, subscriptions
from app.services.notifications.outbox_worker import OutboxWorker
from app.services.notifications.preferences import Preferences
from app.services.runtime.transports import Transports
from app.storage.tables.notifications import outbox
from app.web.notifications.composer import TemplateComposer
from tests.support.receivers import PATIENCE, PushKeys, trusting
from tests.support.sites import look

DELAY = 120
SITE_URL = "https://murano.example.org"


def equip(ctx, smtp_url, **changes):
    given = {"smtp_url": smtp_url, "base_url": SITE_URL, "allow_private_receivers": True}
    ctx.settings = ctx.settings.model_copy(update=given | changes)
    ctx.transports = Transports(ctx.settings, ctx.database, TemplateComposer())
    ctx.transports.mailer.tls_context, ctx.transports.http.tls_context = trusting(), trusting()
    return ctx


async def step_until(courier, ctx, condition):
    async with asyncio.timeout(PATIENCE):
        while True:
            ctx.transports.outbox_changed.clear()
            await courier.step()
            if condition():
                return
            await ctx.transports.outbox_changed.wait()


async def deliver(ctx):
    """All that is due."""
    courier = OutboxWorker(ctx)
    await step_until(courier, ctx, lambda: courier.idle)


async def with_address(ctx, inbox, user, address=None, language="en"):
    address = address or f"{user.name.lower()}@example.org"
    await mail_addresses.change(ctx, user, address, language)
    await deliver(ctx)
    await mail_addresses.confirm(ctx, inbox.wait(address).path("/confirm/").rpartition("/")[2])
    return address


async def with_webhook(ctx, user, url, form="discord"):
    await subscriptions.set_webhook(ctx, user, subscriptions.WebhookFormat(form), url, "en")


async def with_push(ctx, user, endpoint, session="session"):
    keys = PushKeys()
    await subscriptions.subscribe(
        ctx, user, session, subscriptions.Subscription(endpoint, keys.p256dh, keys.auth), "Firefox", "en"
    )
    return keys


async def prefer(ctx, user, **chosen):
    await preferences.set_times(ctx, user, Preferences(**chosen))


async def play_turn(ctx, table, seat):
    """A step at a time."""
    view = await look(ctx, table, seat)
    while view.my_turn:
        legal = view.position().legal_moves
        chosen = next((each for each in ("end", "pass") if each in legal), legal[0])
        view = await moves.play(ctx, table.users[seat], table.id, view.seq, [chosen])


async def outbox_rows(ctx):
    async with ctx.database.read() as connection:
        return (await connection.execute(select(outbox).order_by(outbox.c.created_at))).all()
