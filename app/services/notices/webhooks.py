"""A player's webhook."""

from app.delivery.posting import host_of
from app.delivery.webhooks import Form
from app.domain.errors import Invalid
from app.domain.room import User
from app.services.notices import choices
from app.services.notices.reasons import Why
from app.services.runtime.context import AppContext
from app.storage.notices import receivers
from app.storage.notices.kinds import Channel

__all__ = ["Form", "host_of"]


async def change(site: AppContext, user: User, form: Form, url: str, language: str, zone: str = "") -> None:
    """Where the address leads is checked each time that something is sent to it."""
    url = url.strip()
    if host_of(url) is None:
        raise Invalid(Why.BAD_WEBHOOK)
    async with site.database.write() as connection:
        await receivers.lock_owner(connection, user.id)
        before = await receivers.of_user(connection, user.id, Channel.WEBHOOK)
        await receivers.remove(connection, before)
        await receivers.add(connection, choices.new_receiver(site, user.id, Channel.WEBHOOK, url, before, form=form))
        await choices.note_reader(site, connection, user.id, language, zone)
