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


def equip(site, smtp_url, **changes):
    given = {"smtp_url": smtp_url, "base_url": SITE_URL, "allow_private_receivers": True}
    site.settings = site.settings.model_copy(update=given | changes)
    site.post = Transports(site.settings, site.database)
    site.post.composer = TemplateComposer()
    site.post.mailer.trusted, site.post.poster.trusted = trusting(), trusting()
    return site


async def step_until(courier, site, condition):
    async with asyncio.timeout(PATIENCE):
        while True:
            site.post.stirred.clear()
            await courier.step()
            if condition():
                return
            await site.post.stirred.wait()


async def deliver(site):
    """All that is due."""
    courier = OutboxWorker(site)
    await step_until(courier, site, lambda: courier.idle)


async def with_address(site, inbox, user, address=None, language="en"):
    address = address or f"{user.name.lower()}@example.org"
    await mail_addresses.change(site, user, address, language)
    await deliver(site)
    await mail_addresses.confirm(site, inbox.wait(address).path("/confirm/").rpartition("/")[2])
    return address


async def with_webhook(site, user, url, form="discord"):
    await subscriptions.set_webhook(site, user, subscriptions.WebhookFormat(form), url, "en")


async def with_push(site, user, endpoint, session="session"):
    keys = PushKeys()
    await subscriptions.subscribe(
        site, user, session, subscriptions.Subscription(endpoint, keys.p256dh, keys.auth), "Firefox", "en"
    )
    return keys


async def prefer(site, user, **chosen):
    await preferences.set_times(site, user, Preferences(**chosen))


async def play_turn(site, table, seat):
    """A step at a time."""
    view = await look(site, table, seat)
    while view.my_turn:
        legal = view.position().legal_moves
        chosen = next((each for each in ("end", "pass") if each in legal), legal[0])
        view = await moves.play(site, table.users[seat], table.id, view.seq, [chosen])


async def outbox_rows(site):
    async with site.database.read() as connection:
        return (await connection.execute(select(outbox).order_by(outbox.c.created_at))).all()
