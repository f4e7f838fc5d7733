"""Whether a notice about a game is still true, and whether now is the time for it."""

from datetime import datetime, timedelta

from app.domain.room import Status
from app.services.notices import timing
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.runtime.transports import GameNews
from app.storage.notices.kinds import Channel, Kind
from app.storage.notices.outbox import Notice
from app.storage.notices.preferences import Preferences
from app.storage.runtime import presence

_LIVE_SECONDS = 600


async def is_watching(site: AppContext, notice: Notice, view: RoomView) -> bool:
    """Whether the reader sits at a live table, in any process, and sees its clock."""
    room, seat = view.room, view.my_seat
    if seat is None or room.turn_seconds is None or notice.kind not in (Kind.TURN, Kind.REMINDER):
        return False
    if room.turn_seconds > max(_LIVE_SECONDS, 2 * site.settings.notice_delay_seconds):
        return False
    if seat in view.online or not site.settings.uses_postgres:
        return seat in view.online
    async with site.database.read() as connection:
        present = (await presence.in_other_processes(connection, "", [room.id]))[room.id]
    return any(user is not None and room.seat_of(user.id) == seat for user in present)


def news_of(site: AppContext, notice: Notice, view: RoomView, watching: bool) -> GameNews | None:
    """None if events have overtaken it."""
    seat = view.my_seat
    if notice.kind is Kind.INVITATION:
        wanted = view.status is Status.OPEN and seat is None and not view.room.is_full
        return GameNews(notice.kind, view, inviter=notice.data["inviter"]) if wanted else None
    if seat is None or seat != notice.data["seat"]:
        return None
    if notice.kind is Kind.END:
        return None if view.status is Status.PLAYING else GameNews(notice.kind, view)
    if notice.kind is Kind.START:
        has_played = any(entry.seat == seat for entry in view.log())
        return None if has_played or view.status is not Status.PLAYING else GameNews(notice.kind, view)
    if seat not in view.awaited or view.clock.seats[seat].turn != notice.data["turn"]:
        return None
    deadline = view.clock.deadline(seat)
    if notice.kind is Kind.REMINDER and (watching or deadline is None or int(deadline) != notice.data["deadline"]):
        return None
    return GameNews(notice.kind, view, None if deadline is None else site.time.wall(deadline))


def time_for(site: AppContext, notice: Notice, news: GameNews, chosen: Preferences, watching: bool) -> datetime | None:
    """None if it may go now."""
    now, moment = site.now(), notice.ready_at
    if notice.channel is Channel.MAIL and notice.kind is not Kind.REMINDER:
        moment = timing.after_digest(chosen, moment, news.deadline)
    if watching:
        # A short turn's notice comes early only for someone who is away from the table.
        moment = max(moment, notice.created_at + timedelta(seconds=site.settings.notice_delay_seconds))
    moment = timing.after_quiet(chosen, max(moment, now), news.deadline)
    return moment if moment > now else None
