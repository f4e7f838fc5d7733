"""Private links, which bring a player to their seat on another device.

A link opens one seat and never its owner's identity, so a host who reissues one gains nothing elsewhere.
"""

from dataclasses import replace

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room, User
from app.services.errors import CommonReason, NotFound, TooMany
from app.services.rooms import quotas
from app.services.rooms.permissions import require_host, require_player, require_seat
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.tokens import new_token, token_hash
from app.storage.database import Connection
from app.storage.rooms import seat_links
from app.storage.users import users

MAX_LINKS_PER_SEAT = 10
MAX_DEVICES_PER_SEAT = 20


async def issue(ctx: AppContext, user: User, room_id: str) -> str:
    """Returns a new link token.

    Only hashes are stored, so an old link cannot be shown again; the latest few all work.
    """
    room = (await ctx.rooms.get_current(room_id)).room
    owner, token = room.seats[require_seat(room, user)].user, new_token()
    async with ctx.database.write() as connection:
        await seat_links.revoke(connection, room_id, owner.id, keep_newest=MAX_LINKS_PER_SEAT - 1)
        await seat_links.add(connection, room_id, owner.id, token_hash(token), ctx.now())
    return token


async def reissue(ctx: AppContext, host: User, room_id: str, player_id: str) -> tuple[User, str]:
    """Revokes a seat's links and the devices that used them, and issues a new link. All players are told."""
    token = new_token()

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        require_host(room, session, host)
        number = require_player(room, player_id)
        owner = room.seats[number].user
        if owner.bot:
            raise Conflict(CommonReason.BOT_HAS_NO_LINK)
        if room.rated:
            raise Conflict(CommonReason.RATED_HAS_NO_REISSUE)
        if room.tournament_id is not None:
            raise Conflict(CommonReason.TOURNAMENT_HAS_NO_REISSUE)
        quotas.check_reissue(ctx, session)

        async def swap_links(connection: Connection) -> None:
            await seat_links.revoke(connection, room_id, owner.id)
            await seat_links.add(connection, room_id, owner.id, token_hash(token), ctx.now())

        room = room.with_seat(number, replace(room.seats[number], linked=frozenset(), link_reissued=True))
        return RoomChange(session and session.relink(number), room, swap_links)

    room = (await commit(ctx, room_id, decide)).room
    return room.seats[require_player(room, player_id)].user, token


async def owner_of(ctx: AppContext, room_id: str, token: str) -> User:
    room = (await ctx.rooms.get_current(room_id)).room
    async with ctx.database.read() as connection:
        return room.seats[_linked_seat(room, await seat_links.owner(connection, room_id, token_hash(token)))].user


async def follow(ctx: AppContext, user: User, room_id: str, token: str) -> None:
    owner = await owner_of(ctx, room_id, token)

    async def check_again(connection: Connection) -> None:
        # The host may have reissued it in the meantime, or it was made just as its owner was banned.
        if not await seat_links.owner(connection, room_id, token_hash(token)) or await users.is_banned(
            connection, owner.id
        ):
            raise NotFound(CommonReason.LINK_INVALID)

    def decide(room: Room, _: GameSession | None) -> RoomChange:
        number, held = _linked_seat(room, owner.id), room.seat_of(user.id)
        seat = room.seats[number]
        if number in room.seats_of(user.id):
            return RoomChange()
        if held is not None:
            raise Conflict(CommonReason.LINK_TO_OTHER_SEAT)
        if len(seat.linked) >= MAX_DEVICES_PER_SEAT:
            raise TooMany(CommonReason.TOO_MANY_DEVICES, most=MAX_DEVICES_PER_SEAT)
        return RoomChange(None, room.with_seat(number, replace(seat, linked=seat.linked | {user.id})), check_again)

    await commit(ctx, room_id, decide)


def _linked_seat(room: Room, owner_id: str | None) -> int:
    number = None if owner_id is None else room.seat_of(owner_id)
    if number is None:
        raise NotFound(CommonReason.LINK_INVALID)
    return number
