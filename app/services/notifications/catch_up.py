"""Tells a new receiver about the turns and questions that were already waiting."""

from contextlib import suppress

from app.domain.news import QUESTIONS
from app.services.errors import Unavailable
from app.services.notifications import triggers
from app.services.runtime import news
from app.services.runtime.context import AppContext
from app.storage.notifications import outbox
from app.storage.rooms import room_lists


async def queue_waiting(ctx: AppContext, user_id: str) -> None:
    """A receiver that has been told already is not told again: the outbox holds each event once."""
    async with ctx.database.read() as connection:
        room_ids = await room_lists.waiting_for(connection, user_id)
    asked = [each for each in await news.of_user(ctx, user_id) if each.kind in QUESTIONS and each.notify]
    events = [news.notification_of(ctx, user_id, each.id, each.room_id) for each in asked]
    for room_id in room_ids:
        # A damaged game must not stop the others.
        with suppress(Unavailable):
            cached = await ctx.rooms.get_current(room_id)
            events += triggers.waiting_turns(ctx, cached.room, cached.session, user_id)
    async with ctx.database.write() as connection:
        await outbox.enqueue(ctx.database, connection, events)
