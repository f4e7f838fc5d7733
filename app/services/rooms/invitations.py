"""Invitations by name. To prevent spam: once per room, a few times a day, and guests only their past opponents."""

from datetime import timedelta

from app.domain.errors import Conflict, Reason, translatable
from app.domain.pace import Pace
from app.domain.room import Room, User
from app.services.errors import CommonReason, NotFound
from app.services.notifications import triggers
from app.services.rooms import viewing
from app.services.rooms.permissions import require_open, require_seat
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.throttling import Throttle
from app.services.text import lookup_key
from app.services.tokens import is_id
from app.storage.database import Connection
from app.storage.rooms import invitations
from app.storage.rooms.invitations import ReceivedInvitation, SentInvitation
from app.storage.users import blocks, members

__all__ = ["ReceivedInvitation", "SentInvitation"]


MAX_PER_DAY = 30
MAX_PER_DAY_TO_ONE_USER = 5
_MAX_SUGGESTIONS = 50


class InvitationReason(Reason):
    NO_SUCH_OPPONENT = translatable("You have not played with anyone named “{name}”. Send them the link instead.")
    NOT_INVITABLE = translatable(
        "No such player takes your invitations. Someone with a private profile must follow you or have played with you."
    )
    INVITEE_BLOCKED = translatable("You have blocked {name}. Unblock them on your account page first.")
    ALREADY_SEATED = translatable("{name} has a seat here already.")
    ALREADY_INVITED = translatable("{name} has been invited to this room already.")
    GUEST_IN_RATED_ROOM = translatable("{name} is a guest, and a rated game is for accounts only.")
    TOO_MANY_INVITATIONS = translatable("That is enough invitations by name for one day. You can still send the link.")


async def invite(ctx: AppContext, user: User, room_id: str, name: str = "", player_id: str = "") -> User:
    """Invites a player by id or name."""
    room = (await viewing.get_view(ctx, user, room_id)).room
    require_seat(room, user)
    require_open(room)
    invitee = await find_invitee(ctx, user, name, player_id)
    async with ctx.database.write() as connection:
        await send(ctx, connection, user, room, invitee)
    ctx.publish_lobby_change()
    return invitee


async def find_invitee(ctx: AppContext, user: User, name: str = "", player_id: str = "") -> User:
    """Finds a past opponent or, for an account, any player who takes invitations from it.

    A name matches a past opponent first: their account, or else the most recent guest.
    """
    key, player_id = lookup_key(name), player_id if is_id(player_id) else ""
    async with ctx.database.read() as connection:
        if player_id:
            found = await invitations.opponents(connection, user.id, 1, only_id=player_id)
        else:
            found = await invitations.opponents(connection, user.id, _MAX_SUGGESTIONS, name_key=key)
        if found:
            return max(found, key=lambda each: each.account)
        if not user.account:
            raise NotFound(InvitationReason.NO_SUCH_OPPONENT, name=name[:60])
        if (member := await members.invitable(connection, user, player_id, key)) is None:
            raise NotFound(InvitationReason.NOT_INVITABLE)
        return member


async def send(ctx: AppContext, connection: Connection, user: User, room: Room, invitee: User) -> None:
    """An invitee who has blocked or muted the user declines at once, and hears nothing."""
    if room.seat_of(invitee.id) is not None:
        raise Conflict(InvitationReason.ALREADY_SEATED, name=invitee.name)
    if room.is_full:
        raise Conflict(CommonReason.ROOM_FULL)
    if room.rated and not invitee.account:
        raise Conflict(InvitationReason.GUEST_IN_RATED_ROOM, name=invitee.name)
    if await blocks.keeps_out(connection, user.id, [invitee.id]):
        raise Conflict(InvitationReason.INVITEE_BLOCKED, name=invitee.name)
    welcome = not await blocks.has_silenced(connection, invitee.id, user.id)
    if not await invitations.add(ctx.database, connection, room.id, invitee.id, user.id, ctx.now(), welcome):
        raise Conflict(InvitationReason.ALREADY_INVITED, name=invitee.name)
    await throttling.spend_in_transaction(ctx, connection, *_throttles(user, invitee))
    if welcome:
        await triggers.queue_invitation(ctx, connection, room.id, invitee.id, user.name)


async def invite_to_rematch(ctx: AppContext, connection: Connection, user: User, ended: Room, rematch: Room) -> None:
    """Invites the other players of a game that has ended. Only those of a live game get no notification."""
    for seat in sorted(ended.human_seats - set(ended.seats_of(user.id))):
        owner = ended.seats[seat].user
        if await blocks.keeps_out(connection, user.id, [owner.id]):
            continue
        # A banned or deleted player is no longer among the opponents.
        if await invitations.opponents(connection, user.id, 1, only_id=owner.id):
            welcome = not await blocks.has_silenced(connection, owner.id, user.id)
            await invitations.add(ctx.database, connection, rematch.id, owner.id, user.id, ctx.now(), welcome, True)
            if welcome and ended.pace is not Pace.LIVE:
                await triggers.queue_invitation(ctx, connection, rematch.id, owner.id, user.name, rematch=True)


async def decline(ctx: AppContext, user: User, room_id: str) -> str | None:
    """Returns the inviter's id, or None if the user has no such invitation."""
    if not is_id(room_id):
        raise NotFound(CommonReason.ROOM_NOT_FOUND)
    async with ctx.database.write() as connection:
        inviter_id = await invitations.decline(connection, room_id, user.id)
    ctx.publish_lobby_change()
    return inviter_id


async def received_by(ctx: AppContext, user: User) -> list[ReceivedInvitation]:
    async with ctx.database.read() as connection:
        return await invitations.received(connection, user.id)


async def of_room(ctx: AppContext, user: User, room: Room) -> tuple[list[SentInvitation], list[User]]:
    """Returns the invitations of users who have not joined, and the players whom the user might invite."""
    async with ctx.database.read() as connection:
        sent = await invitations.sent(connection, room.id)
        opponents = await invitations.opponents(connection, user.id, _MAX_SUGGESTIONS)
        followed = await members.followed_by(connection, user.id, _MAX_SUGGESTIONS)
        blocked = await blocks.made_by(connection, user.id)
    left_out = {each.invitee.id for each in sent} | {each.id for each in blocked}
    known = {each.id: each for each in (*opponents, *followed)}.values()
    free = [each for each in known if each.id not in left_out and room.seat_of(each.id) is None]
    absent = [each for each in sent if room.seat_of(each.invitee.id) is None]
    return absent, [each for each in free if each.account or not room.rated]


def _throttles(user: User, invitee: User) -> tuple[Throttle, ...]:
    day = timedelta(days=1)
    return (
        Throttle(f"invitations by {user.id}", MAX_PER_DAY, day, InvitationReason.TOO_MANY_INVITATIONS),
        Throttle(
            f"invitations by {user.id} to {invitee.id}",
            MAX_PER_DAY_TO_ONE_USER,
            day,
            InvitationReason.TOO_MANY_INVITATIONS,
        ),
    )
