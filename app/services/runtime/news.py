"""Asks or tells a user something: on the site's pages, in My games and by notification.

`commit` writes the news that follows from a change to a room. Any other use case calls `tell` in its own transaction.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from app.domain.game_session import GameSession
from app.domain.log_entries import LogEntry
from app.domain.news import STANDING, News, NewsKind, news_of_change, standing_news
from app.domain.room import Room, User
from app.services.runtime.context import AppContext
from app.services.tokens import new_id
from app.storage.database import Connection
from app.storage.notifications import outbox
from app.storage.notifications.kinds import NotificationKind
from app.storage.notifications.outbox import NotificationEvent
from app.storage.rooms import rooms
from app.storage.runtime import news
from app.storage.runtime.news import StoredNews

__all__ = [
    "RoomNews",
    "ShownNews",
    "StoredNews",
    "dismiss",
    "notification_of",
    "of_user",
    "tell",
    "to_show",
    "withdraw",
]

MAX_SHOWN = 3


class ShownNews(NamedTuple):
    item: StoredNews
    room: Room | None


class RoomNews(NamedTuple):
    """What one change to a room does to its players' news."""

    room: Room
    # All of the room's standing news after the change; None if the change leaves it alone.
    standing: Sequence[News] | None
    told: Sequence[News]

    @staticmethod
    def between(
        before: tuple[Room, GameSession | None], after: tuple[Room, GameSession | None], entry: LogEntry | None
    ) -> "RoomNews":
        room, standing = after[0], standing_news(*after)
        told = list(news_of_change(*before, room, entry))
        if room is before[0] and not told and standing == standing_news(*before):
            return RoomNews(room, None, ())
        # The player who completed a vote knows that the game is paused.
        author = None if entry is None or (seat := getattr(entry, "seat", None)) is None else room.seats[seat].user
        known = (author and (author.companion_of or author.id), NewsKind.PAUSED)
        return RoomNews(room, [each._replace(notify=each.notify and each[:2] != known) for each in standing], told)

    async def write(self, ctx: AppContext, connection: Connection) -> None:
        if self.standing is not None:
            for news_id in await news.remove_standing(connection, self.room.id, but=self.standing):
                await outbox.drop_event(connection, self.room.id, NotificationKind.NEWS, news_id)
            await tell(ctx, connection, [*self.standing, *self.told], self.room)


async def tell(ctx: AppContext, connection: Connection, items: Iterable[News], room: Room | None = None) -> None:
    """Stores the news, and queues its notifications. With `room`, they also go to the devices linked to a seat."""
    events = []
    for item in items:
        if await news.add(ctx.database, connection, news_id := new_id(), item, ctx.now()) and item.notify:
            seat = None if room is None else room.seat_of(item.user_id)
            linked = () if room is None or seat is None else sorted(room.seats[seat].linked)
            events += [notification_of(ctx, each, news_id, item.room_id) for each in (item.user_id, *linked)]
    await outbox.enqueue(ctx.database, connection, events)


def notification_of(ctx: AppContext, user_id: str, news_id: str, room_id: str | None) -> NotificationEvent:
    """It waits as long as a turn's does, so that a player who answers on the site gets none."""
    now, delay = ctx.now(), timedelta(seconds=ctx.settings.notice_delay_seconds)
    return NotificationEvent(user_id, room_id, NotificationKind.NEWS, news_id, {"news": news_id}, now, now + delay)


async def withdraw(connection: Connection, user_id: str, *kinds: NewsKind, room_id: str | None = None) -> None:
    """Removes news that is no longer true. Its notification is dropped if it has not gone yet."""
    await news.remove(connection, user_id, kinds, room_id)


async def of_user(ctx: AppContext, user_id: str) -> list[StoredNews]:
    async with ctx.database.read() as connection:
        return await news.of_user(connection, user_id)


async def to_show(ctx: AppContext, user: User) -> list[ShownNews]:
    """Returns the latest news for the top of every page. A room's own page shows its standing news."""
    async with ctx.database.read() as connection:
        items = [each for each in await news.of_user(connection, user.id) if each.kind not in STANDING][-MAX_SHOWN:]
        return [ShownNews(each, await rooms.load(connection, each.room_id) if each.room_id else None) for each in items]


async def dismiss(ctx: AppContext, user: User, news_id: str) -> None:
    async with ctx.database.write() as connection:
        for each in await news.of_user(connection, user.id):
            if each.id == news_id and each.kind not in STANDING:
                await news.remove(connection, each.user_id, [each.kind], each.room_id)
