"""Reading a room as one user may see it, once or as it changes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.domain.room import User
from app.services.rooms.permissions import require_seat, require_started
from app.services.runtime.context import AppContext
from app.services.runtime.room_cache import RoomSubscription
from app.services.runtime.room_view import RoomView


async def get_view(ctx: AppContext, user: User | None, room_id: str) -> RoomView:
    return (await ctx.rooms.get_current(room_id)).view(user)


async def get_player_view(ctx: AppContext, user: User | None, room_id: str) -> RoomView:
    """Refuses a spectator, and a game that has not started."""
    cached = await ctx.rooms.get_current(room_id)
    require_seat(cached.room, user)
    require_started(cached.session)
    return cached.view(user)


@asynccontextmanager
async def subscribe(ctx: AppContext, user: User | None, room_id: str) -> AsyncIterator[RoomSubscription]:
    """Subscribes to a room's changes. The user counts as present while subscribed."""
    cached = await ctx.rooms.get_current(room_id)
    subscription = RoomSubscription(cached, user)
    with cached.watched_by(user, subscription.changed):
        yield subscription
