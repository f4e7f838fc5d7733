"""Refreshes the caches of rooms that were changed without `commit`, as when a player is renamed."""

from collections.abc import Collection
from contextlib import suppress

from app.services.errors import Unavailable
from app.services.runtime.context import AppContext


async def invalidate_rooms(ctx: AppContext, room_ids: Collection[str]) -> None:
    for room_id in room_ids:
        ctx.pubsub.publish(room_id)
        if ctx.rooms.peek(room_id) is not None:
            with suppress(Unavailable):
                await ctx.rooms.get_current(room_id)
    if room_ids:
        ctx.publish_lobby_change()
