"""Who may join a room, and leaving it or freeing a seat before the game starts."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.news import NewsKind, news_in
from app.domain.room import Room, Seat, Status, User
from app.services.errors import CommonReason, Forbidden
from app.services.rooms.permissions import require_any_seat, require_host, require_open, require_player
from app.services.rooms.room_setup import require_terms, start_if_ready
from app.services.runtime import news
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.text import clean_text
from app.services.tokens import is_id
from app.storage.database import Connection
from app.storage.rooms import invitations, kept_out
from app.storage.users import blocks

MAX_REASON_LENGTH = 200


async def join(
    ctx: AppContext,
    user: User,
    room_id: str,
    devices: Collection[str] = (),
    shown_terms: str = "",
    companions: Sequence[User] = (),
) -> RoomView:
    """Seats the user, and as many of their companions as fit.

    `devices` are the same player's other user ids; a player gets at most one seat.
    """

    async def admit(room: Room, connection: Connection) -> None:
        own = (user.id, *devices)
        removed = any(each.id in own for each in await kept_out.of_room(connection, room_id))
        if removed or await blocks.keeps_out(connection, room.host_id, own):
            raise Forbidden(CommonReason.KEPT_OUT)
        await news.withdraw(connection, user.id, NewsKind.SEAT_FREED, room_id=room_id)

    def decide(room: Room, _: GameSession | None) -> RoomChange:
        if room.seat_of(user.id) is not None:
            return RoomChange()
        if any(room.seat_of(device) is not None for device in devices):
            raise Conflict(CommonReason.SEATED_ELSEWHERE)
        require_open(room)
        if room.is_full:
            raise Conflict(CommonReason.ROOM_FULL)
        require_terms(room, shown_terms)
        seats = (*room.seats, Seat(user), *map(Seat, () if room.rated else companions))[: room.setup.seats]
        return start_if_ready(ctx, replace(room, seats=seats)).preceded_by(partial(admit, room))

    return (await commit(ctx, room_id, decide)).view(user)


async def leave(ctx: AppContext, user: User, room_id: str) -> RoomView:
    def decide(room: Room, session: GameSession | None) -> RoomChange:
        seat = require_any_seat(room, user).seats[0]
        if session is not None:
            raise Conflict(CommonReason.RESIGN_TO_LEAVE)
        return RoomChange(room=_without_seat(room, seat))

    return (await commit(ctx, room_id, decide)).view(user)


async def free_seat(
    ctx: AppContext, host: User, room_id: str, player_id: str, reason: str = "", keep_out: bool = False
) -> RoomView:
    """Frees a seat, and tells its player. With `keep_out`, they cannot take a seat in this room again."""
    reason = clean_text(" ".join(reason.split()), MAX_REASON_LENGTH)

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        number = _removable_seat(room, session, host, player_id)
        player = room.seats[number].user

        async def tell_player(connection: Connection) -> None:
            if keep_out:
                await kept_out.add(ctx.database, connection, room_id, player.id)
                await invitations.decline(connection, room_id, player.id)
            unwanted = await blocks.has_silenced(connection, player.id, room.host_id)
            kind = NewsKind.KEPT_OUT if keep_out else NewsKind.SEAT_FREED
            await news.tell(ctx, connection, [news_in(room, player.id, kind, "" if unwanted else reason)], room)

        is_other_person = not player.bot and number not in room.seats_of(host.id)
        return RoomChange(None, _without_seat(room, number), tell_player if is_other_person else None)

    return (await commit(ctx, room_id, decide)).view(host)


async def removable_player(ctx: AppContext, host: User, room_id: str, player_id: str) -> User:
    cached = await ctx.rooms.get_current(room_id)
    return cached.room.seats[_removable_seat(cached.room, cached.session, host, player_id)].user


async def kept_out_of(ctx: AppContext, room_id: str) -> list[User]:
    async with ctx.database.read() as connection:
        return await kept_out.of_room(connection, room_id)


async def let_back_in(ctx: AppContext, host: User, room_id: str, player_id: str) -> None:
    cached = await ctx.rooms.get_current(room_id)
    require_host(cached.room, cached.session, host)
    if is_id(player_id):
        async with ctx.database.write() as connection:
            await kept_out.remove(connection, room_id, player_id)
            await news.withdraw(connection, player_id, NewsKind.KEPT_OUT, room_id=room_id)


def _removable_seat(room: Room, session: GameSession | None, host: User, player_id: str) -> int:
    """A player may also free the seats of their own companions."""
    if room.seat_of(player_id) not in room.seats_of(host.id)[1:]:
        require_host(room, session, host)
    require_open(room)
    return require_player(room, player_id)


def _without_seat(room: Room, number: int) -> Room:
    """The player's companions leave too."""
    leaving = room.seats[number].user.id
    seats = tuple(seat for seat in room.seats if leaving not in (seat.user.id, seat.user.companion_of))
    human_ids = [seat.user.id for seat in seats if not (seat.user.bot or seat.user.companion_of)]
    if not human_ids:
        return replace(room, seats=(), status=Status.ABANDONED)
    return replace(room, seats=seats, host_id=room.host_id if room.host_id in human_ids else human_ids[0])
