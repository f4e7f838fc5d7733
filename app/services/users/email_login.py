"""Takes a player from a notification mail to their seat, on a device where they are not signed in.

A mail may be forwarded, so its link grants no access. It only mails the seat's private link to the same address.
"""

from datetime import timedelta

from app.domain.room import User
from app.services.errors import NotFound
from app.services.notifications import signed_links, triggers
from app.services.notifications.errors import NotificationReason
from app.services.notifications.signed_links import Purpose
from app.services.rooms import seat_links
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.throttling import Throttle
from app.storage.notifications.kinds import NotificationKind
from app.storage.rooms import invitations
from app.storage.users import users


async def seat_owner(ctx: AppContext, room_id: str, token: str) -> User | None:
    """The owner of the seat that the mail was about; None if the link no longer leads to one."""
    try:
        receiver = await signed_links.receiver_for(ctx, Purpose.RETURN, token)
    except NotFound:
        return None
    room = (await ctx.rooms.get_current(room_id)).room
    seat = room.seat_of(receiver.user_id)
    if seat is None:
        return None
    owner = room.seats[seat].user
    async with ctx.database.read() as connection:
        banned = [await users.is_banned(connection, user_id) for user_id in {owner.id, receiver.user_id}]
    return None if any(banned) else owner


async def invitee(ctx: AppContext, room_id: str, token: str) -> User | None:
    """The user whom the mail invited; None if the invitation can no longer be accepted."""
    try:
        receiver = await signed_links.receiver_for(ctx, Purpose.RETURN, token)
    except NotFound:
        return None
    async with ctx.database.read() as connection:
        if all(each.room.id != room_id for each in await invitations.received(connection, receiver.user_id)):
            return None
        return await users.by_id(connection, receiver.user_id)


async def mail_private_link(ctx: AppContext, room_id: str, token: str) -> None:
    triggers.require_mail(ctx)
    receiver = await signed_links.receiver_for(ctx, Purpose.RETURN, token)
    if await seat_owner(ctx, room_id, token) is None:
        raise NotFound(NotificationReason.MAIL_LINK_INVALID)
    await throttling.spend(ctx, _seat_link_throttle(room_id, receiver.user_id))
    path = f"/rooms/{room_id}/seat/{await seat_links.issue(ctx, User(receiver.user_id, ''), room_id)}"
    async with ctx.database.write() as connection:
        await triggers.queue_link_mail(
            ctx, connection, receiver.user_id, receiver.target, NotificationKind.SEAT_LINK, path, None, receiver.id
        )
    ctx.transports.outbox_changed.set()


def _seat_link_throttle(room_id: str, user_id: str) -> Throttle:
    return Throttle(f"seat link for {user_id} in {room_id}", 3, timedelta(days=1), NotificationReason.TOO_MANY_NOTICES)
