"""Invitations by name. To prevent spam: only past opponents, once per room, and a few times a day."""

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

__all__ = ["ReceivedInvitation", "SentInvitation"]


MAX_PER_DAY = 30
MAX_PER_DAY_TO_ONE_USER = 5
_MAX_SUGGESTIONS = 50


class InvitationReason(Reason):
    NO_SUCH_OPPONENT = translatable("You have not played with anyone named “{name}”. Send them the link instead.")
    ALREADY_SEATED = translatable("{name} has a seat here already.")
    ALREADY_INVITED = translatable("{name} has been invited to this room already.")
    GUEST_IN_RATED_ROOM = translatable("{name} is a guest, and a rated game is for accounts only.")
    TOO_MANY_INVITATIONS = translatable("That is enough invitations by name for one day. You can still send the link.")


async def invite(ctx: AppContext, user: User, room_id: str, name: str = "", player_id: str = "") -> User:
    """Invites a past opponent by id or name. A name matches an account first, then the most recent guest."""
    room = (await viewing.get_view(ctx, user, room_id)).room
    require_seat(room, user)
    require_open(room)
    invitee = await _opponent(ctx, user, name, player_id)
    if room.seat_of(invitee.id) is not None:
        raise Conflict(InvitationReason.ALREADY_SEATED, name=invitee.name)
    if room.is_full:
        raise Conflict(CommonReason.ROOM_FULL)
    if room.rated and not invitee.account:
        raise Conflict(InvitationReason.GUEST_IN_RATED_ROOM, name=invitee.name)
    async with ctx.database.write() as connection:
        welcome = not await invitations.has_blocked_or_muted(connection, invitee.id, user.id)
        if not await invitations.add(ctx.database, connection, room_id, invitee.id, user.id, ctx.now(), welcome):
            raise Conflict(InvitationReason.ALREADY_INVITED, name=invitee.name)
        await throttling.spend_in_transaction(ctx, connection, *_throttles(user, invitee))
        if welcome:
            await triggers.queue_invitation(ctx, connection, room_id, invitee.id, user.name)
    ctx.publish_lobby_change()
    return invitee


async def invite_to_rematch(ctx: AppContext, connection: Connection, user: User, ended: Room, rematch: Room) -> None:
    """Invites the other players of a game that has ended. Only those of a live game get no notification."""
    for seat in sorted(ended.human_seats - set(ended.seats_of(user.id))):
        owner = ended.seats[seat].user
        # A banned or deleted player is no longer among the opponents.
        if await invitations.opponents(connection, user.id, 1, only_id=owner.id):
            welcome = not await invitations.has_blocked_or_muted(connection, owner.id, user.id)
            await invitations.add(ctx.database, connection, rematch.id, owner.id, user.id, ctx.now(), welcome, True)
            if welcome and ended.pace is not Pace.LIVE:
                await triggers.queue_invitation(ctx, connection, rematch.id, owner.id, user.name, rematch=True)


async def decline(ctx: AppContext, user: User, room_id: str, block: bool = False) -> None:
    """Declines an invitation. With `block`, the inviter's future invitations are declined too."""
    if not is_id(room_id):
        raise NotFound(CommonReason.ROOM_NOT_FOUND)
    async with ctx.database.write() as connection:
        inviter_id = await invitations.decline(connection, room_id, user.id)
        if block and inviter_id is not None:
            await invitations.block(ctx.database, connection, user.id, inviter_id)
    ctx.publish_lobby_change()


async def unblock(ctx: AppContext, user: User, player_id: str) -> None:
    if is_id(player_id):
        async with ctx.database.write() as connection:
            await invitations.unblock(connection, user.id, player_id)


async def blocked_by(ctx: AppContext, user: User) -> list[User]:
    async with ctx.database.read() as connection:
        return await invitations.blocked(connection, user.id)


async def received_by(ctx: AppContext, user: User) -> list[ReceivedInvitation]:
    async with ctx.database.read() as connection:
        return await invitations.received(connection, user.id)


async def of_room(ctx: AppContext, user: User, room: Room) -> tuple[list[SentInvitation], list[User]]:
    """Returns the invitations of users who have not joined, and the opponents who could still be invited."""
    async with ctx.database.read() as connection:
        sent = await invitations.sent(connection, room.id)
        opponents = await invitations.opponents(connection, user.id, _MAX_SUGGESTIONS)
    asked = {each.invitee.id for each in sent}
    free = [each for each in opponents if each.id not in asked and room.seat_of(each.id) is None]
    absent = [each for each in sent if room.seat_of(each.invitee.id) is None]
    return absent, [each for each in free if each.account or not room.rated]


async def _opponent(ctx: AppContext, user: User, name: str, player_id: str) -> User:
    async with ctx.database.read() as connection:
        if is_id(player_id):
            found = await invitations.opponents(connection, user.id, 1, only_id=player_id)
        else:
            found = await invitations.opponents(connection, user.id, _MAX_SUGGESTIONS, name_key=lookup_key(name))
    if not found:
        raise NotFound(InvitationReason.NO_SUCH_OPPONENT, name=name[:60])
    return max(found, key=lambda each: each.account)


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
