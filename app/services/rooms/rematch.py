"""Rematches. The first player to ask creates the room, and the others are invited to it."""

from contextlib import suppress
from dataclasses import replace

from app.domain import terms
from app.domain.catalogue import edition_file_of
from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import Room, Seat, Status, User
from app.services.editions import site_editions
from app.services.errors import CommonReason
from app.services.rooms import companions, invitations, joining, quotas, room_setup, viewing
from app.services.rooms.permissions import devices_of, require_any_seat, require_started
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.runtime.room_view import RoomView
from app.storage.database import Connection
from app.storage.rooms import rooms


async def request(ctx: AppContext, user: User, room_id: str) -> RoomView:
    """Joins the rematch room and returns it. The game starts at once if no other device has a seat."""
    ctx.limits.spend(Rate.ROOMS_PER_USER, user.id)
    played = (await viewing.get_view(ctx, user, room_id)).room
    earlier, file = played.rematch_id, edition_file_of(played.setup)
    rated = played.rated and (file is None or await site_editions.counts_for_ratings(ctx, file))
    closed = earlier is not None and (await viewing.get_view(ctx, user, earlier)).status is Status.ABANDONED

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        require_any_seat(room, user)
        if not require_started(session).is_over:
            raise Conflict(CommonReason.STILL_PLAYING)
        if room.rematch_id is not None and not (closed and room.rematch_id == earlier):
            return RoomChange()
        bots = (seat.user for seat in room.seats if seat.user.bot)
        seats = tuple(map(Seat, (_as_named_in(room, user), *companions.brought_along(room, user), *bots)))
        new = _rematch_of(ctx, room, seats, rated)

        async def create_room(connection: Connection) -> None:
            await quotas.check_open_rooms(ctx, connection, user)
            if new.is_full:
                await quotas.check_bot_games(ctx, connection, user)
            await rooms.add(connection, new)
            await invitations.invite_to_rematch(ctx, connection, user, room, new)

        return RoomChange(None, replace(room, rematch_id=new.id), create_room)

    room = (await commit(ctx, room_id, decide)).room
    assert room.rematch_id is not None
    # The button offers the same game again. If the host has changed its terms, the player is only shown the room.
    expected = terms.digest_of(_rematch_of(ctx, room, (Seat(user),), rated))
    try:
        player, others = _as_named_in(room, user), companions.brought_along(room, user)
        view = await joining.join(ctx, player, room.rematch_id, devices_of(room, user.id), expected, others)
    except Conflict as refusal:
        if refusal.reason is CommonReason.TERMS_CHANGED:
            return await viewing.get_view(ctx, user, room.rematch_id)
        if refusal.reason in (CommonReason.ROOM_FULL, CommonReason.ALREADY_STARTED):
            raise Conflict(CommonReason.REMATCH_TAKEN) from refusal
        raise
    if view.room.is_one_device and view.room.is_full:
        # It may have started already, as after a double click.
        with suppress(Conflict):
            await room_setup.start(ctx, user, room.rematch_id)
    return await viewing.get_view(ctx, user, room.rematch_id)


def _as_named_in(room: Room, user: User) -> User:
    """A guest keeps the name that they had at the table."""
    return user if user.account else replace(user, name=room.names[require_any_seat(room, user).seats[0]])


def _rematch_of(ctx: AppContext, room: Room, seats: tuple[Seat, ...], rated: bool) -> Room:
    choices = replace(room_setup.RoomChoices.of(room), public=False, rated=rated and not room.bot_seats)
    return choices.new_room(seats, ctx.now())
