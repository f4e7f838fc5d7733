"""Decides whether a notification is still true, and when it may be sent: digests and quiet hours."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.domain.room import Status, User
from app.domain.viewer import Viewer
from app.services.runtime import news as news_items
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.runtime.transports import Content, GameNews, PersonalNews
from app.storage.notifications.kinds import Channel, NotificationKind
from app.storage.notifications.outbox import Notification
from app.storage.notifications.preferences import Digest, Preferences
from app.storage.runtime import presence

_WATCHED_TURN_SECONDS = 600

# A turn that runs out so soon after the quiet hours counts as running out within them.
_TIME_TO_PLAY = timedelta(minutes=30)


async def content_of(ctx: AppContext, notification: Notification, user: User) -> tuple[Content | None, bool]:
    """Returns the notification's content, or None if it is out of date; and whether the user is watching its game."""
    view = await _view_for(ctx, notification, user) if notification.room_id else None
    if view is None or notification.kind is NotificationKind.NEWS:
        items = (each for each in await news_items.of_user(ctx, user.id) if each.id == notification.data["news"])
        return next((PersonalNews(each, view) for each in items), None), False
    watching = await is_watching(ctx, notification, view)
    return news_of(ctx, notification, view, watching), watching


async def _view_for(ctx: AppContext, notification: Notification, user: User) -> RoomView:
    """For a shared device, it is the view of the seat that the notification is about."""
    cached = await ctx.rooms.get_current(notification.room_id or "")
    seats, wanted = cached.room.seats_of(user.id), notification.data.get("seat")
    return cached.view_for(Viewer(seats, wanted if wanted in seats else cached.room.seat_of(user.id)))


async def is_watching(ctx: AppContext, notification: Notification, view: RoomView) -> bool:
    """Whether the recipient has a room with short turns open, in any process, and so sees its clock."""
    room, seat = view.room, view.my_seat
    if (
        seat is None
        or room.turn_seconds is None
        or notification.kind not in (NotificationKind.TURN, NotificationKind.REMINDER)
    ):
        return False
    if room.turn_seconds > max(_WATCHED_TURN_SECONDS, 2 * ctx.settings.notice_delay_seconds):
        return False
    if seat in view.online or not ctx.database.multiprocess:
        return seat in view.online
    async with ctx.database.read() as connection:
        present = (await presence.in_other_processes(connection, "", [room.id]))[room.id]
    return any(user is not None and seat in room.seats_of(user.id) for user in present)


def news_of(ctx: AppContext, notification: Notification, view: RoomView, watching: bool) -> GameNews | None:
    """Returns the notification's content, or None if it is out of date."""
    seat = view.my_seat
    if notification.kind is NotificationKind.INVITATION:
        wanted = view.status is Status.OPEN and seat is None and not view.room.is_full
        inviter, rematch = notification.data["inviter"], notification.data.get("rematch", False)
        return GameNews(notification.kind, view, inviter=inviter, rematch=rematch) if wanted else None
    if seat is None or seat != notification.data["seat"]:
        return None
    if notification.kind is NotificationKind.END:
        return None if view.status is Status.PLAYING else GameNews(notification.kind, view)
    if notification.kind is NotificationKind.START:
        has_played = any(entry.seat == seat for entry in view.log())
        return None if has_played or view.status is not Status.PLAYING else GameNews(notification.kind, view)
    if seat not in view.awaited or view.clock.seats[seat].turn != notification.data["turn"]:
        return None
    deadline = view.clock.deadline(seat)
    if notification.kind is NotificationKind.REMINDER and (
        watching or deadline is None or int(deadline) != notification.data["deadline"]
    ):
        return None
    end = view.clock.must_move_by(seat)
    return GameNews(notification.kind, view, None if end is None else ctx.time.wall(end))


def postponed_until(
    ctx: AppContext, notification: Notification, news: Content, chosen: Preferences, watching: bool
) -> datetime | None:
    """Returns when the notification may be sent, or None for now."""
    now, moment = ctx.now(), notification.ready_at
    if notification.channel is Channel.MAIL and notification.kind is not NotificationKind.REMINDER:
        moment = after_digest(chosen, moment, news.deadline)
    if watching:
        # The shortened delay of a short turn applies only to a player who does not have the room open.
        moment = max(moment, notification.created_at + timedelta(seconds=ctx.settings.notice_delay_seconds))
    moment = after_quiet_hours(chosen, max(moment, now), news.deadline)
    return moment if moment > now else None


def after_digest(chosen: Preferences, ready: datetime, deadline: datetime | None) -> datetime:
    """Returns the next digest time, or `ready` if waiting would use more than half of the turn's time."""
    if chosen.digest is Digest.NONE:
        return ready
    if chosen.digest is Digest.HOURLY:
        local = ready.astimezone(ZoneInfo(chosen.zone))
        slot = local.replace(minute=0, second=0, microsecond=0).astimezone(UTC) + timedelta(hours=1)
    else:
        slot = _next_local_time(chosen, chosen.digest_at, ready)
    return ready if deadline is not None and slot > ready + (deadline - ready) / 2 else slot


def after_quiet_hours(chosen: Preferences, moment: datetime, deadline: datetime | None) -> datetime:
    local, day = moment.astimezone(ZoneInfo(chosen.zone)), 24 * 60
    since_quiet_start = (local.hour * 60 + local.minute - chosen.quiet_from) % day
    if not chosen.quiet or since_quiet_start >= (chosen.quiet_until - chosen.quiet_from) % day:
        return moment
    quiet_end = _next_local_time(chosen, chosen.quiet_until, moment)
    return moment if chosen.wake and deadline is not None and deadline < quiet_end + _TIME_TO_PLAY else quiet_end


def _next_local_time(chosen: Preferences, minutes: int, after: datetime) -> datetime:
    zone = ZoneInfo(chosen.zone)
    today, clock = after.astimezone(zone).date(), time(*divmod(minutes, 60), tzinfo=zone)
    # When clocks go back an hour comes twice, and it may be the second just now.
    clock = clock.replace(fold=after.astimezone(zone).fold)
    moments = (datetime.combine(today + timedelta(days=days), clock).astimezone(UTC) for days in range(3))
    return next(moment for moment in moments if moment > after)
