"""Reading a room as one user may see it, once or as it changes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.domain.room import Lift, User
from app.services.errors import CommonReason, Forbidden
from app.services.rooms.permissions import require_any_seat, require_shown_seat, require_started
from app.services.runtime.context import AppContext
from app.services.runtime.room_cache import RoomSubscription
from app.services.runtime.room_view import RoomView


async def get_view(ctx: AppContext, user: User | None, room_id: str) -> RoomView:
    return (await ctx.rooms.get_current(room_id)).view(user)


async def get_player_view(ctx: AppContext, user: User | None, room_id: str) -> RoomView:
    """Refuses a spectator, and a game that has not started."""
    cached = await ctx.rooms.get_current(room_id)
    view = cached.view(user)
    require_shown_seat(view.viewer)
    require_started(cached.session)
    return view


async def lift_curtain(ctx: AppContext, user: User, room_id: str, seat: int | None) -> Lift | None:
    """Returns what the device must remember to be shown this seat; None without a seat. Nothing is stored."""
    cached = await ctx.rooms.get_current(room_id)
    if seat not in (None, *require_any_seat(cached.room, user).seats):
        raise Forbidden(CommonReason.SECRETS_KEPT)
    return None if seat is None else Lift(seat, require_started(cached.session).seq)


@asynccontextmanager
async def subscribe(ctx: AppContext, user: User | None, room_id: str) -> AsyncIterator[RoomSubscription]:
    """Subscribes to a room's changes. The user counts as present while subscribed."""
    cached = await ctx.rooms.get_current(room_id)
    subscription = RoomSubscription(cached, user)
    with cached.watched_by(user, subscription.changed):
        yield subscription
