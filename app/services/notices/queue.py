"""Putting an invitation, or a mail with a private link, into the outbox."""

from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from app.delivery import failures
from app.domain.errors import Conflict
from app.services.runtime.context import AppContext
from app.services.tokens import new_id
from app.storage.notices import outbox, receivers
from app.storage.notices.kinds import Channel, Kind
from app.storage.notices.outbox import Notice, Occasion


def require_mail(site: AppContext) -> None:
    if not site.post.mail_is_on:
        raise Conflict(failures.Why.MAIL_OFF)


async def invitation(
    site: AppContext, connection: AsyncConnection, room_id: str, invitee_id: str, inviter_name: str
) -> None:
    """Once for a room and a person, however often they are invited to it."""
    now = site.now()
    occasion = Occasion(invitee_id, room_id, Kind.INVITATION, invitee_id, {"inviter": inviter_name}, now, now)
    await outbox.announce(site.database, connection, [occasion])


async def password_reset(site: AppContext, user_id: str, path: str, holds: timedelta) -> None:
    async with site.database.write() as connection:
        for receiver in await receivers.of_user(connection, user_id, Channel.MAIL):
            await link(site, connection, user_id, receiver.target, Kind.RESET, path, holds, receiver.id)
    site.post.stirred.set()


async def link(
    site: AppContext,
    connection: AsyncConnection,
    user_id: str,
    address: str,
    kind: Kind,
    path: str,
    holds: timedelta | None,
    receiver_id: str | None = None,
) -> None:
    """The row holds the link only until the mail is sent or given up."""
    data = {"to": address, "path": path, "minutes": 0 if holds is None else holds // timedelta(minutes=1)}
    route, now = receivers.route_of(Channel.MAIL, address), site.now()
    await outbox.add(
        connection, Notice(new_id(), route, receiver_id, Channel.MAIL, user_id, None, kind, data, now, now, now)
    )
