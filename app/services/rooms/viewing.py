"""Reading a room as one user may see it, once or as it changes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.domain.room import User
from app.services.runtime.context import AppContext
from app.services.runtime.room_cache import RoomSubscription
from app.services.runtime.room_view import RoomView


async def get_view(site: AppContext, user: User | None, room_id: str) -> RoomView:
    return (await site.rooms.get_current(room_id)).view(user)


@asynccontextmanager
async def subscribe(site: AppContext, user: User | None, room_id: str) -> AsyncIterator[RoomSubscription]:
    """The reader counts as present meanwhile."""
    live = await site.rooms.get_current(room_id)
    watching = RoomSubscription(live, user)
    with live.watched_by(user, watching.changed):
        yield watching
