"""Groups the notifications that are due for one address into messages, sends them, and collects the results."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta

from app.delivery import errors
from app.delivery.errors import DeliveryError, PermanentDeliveryError, ReceiverGone
from app.domain.room import User
from app.services.errors import NotFound, StorageDown, Unavailable
from app.services.notifications import relevance, sending
from app.services.notifications.errors import as_failure
from app.services.runtime.context import AppContext
from app.services.runtime.transports import Content, LinkMail
from app.services.tokens import token_hash
from app.storage.database import Connection
from app.storage.notifications import address_requests, outbox, preferences, receivers
from app.storage.notifications.kinds import OPTIONAL_KINDS, Channel, NotificationKind
from app.storage.notifications.outbox import DeliveryState, Notification
from app.storage.notifications.preferences import Digest, Recipient
from app.storage.notifications.receivers import Receiver

FIRST_BACKOFF, MAX_BACKOFF = timedelta(seconds=2), timedelta(minutes=15)
MAX_RETRY_AFTER = timedelta(days=1)
# Give up only when both are reached, so that a server that was off for a week still retries.
GIVE_UP_AFTER, MIN_ATTEMPTS = timedelta(days=4), 12

# When several notifications of one game are due, only the first kind in this order is sent. News is always sent.
_PRECEDENCE = (
    NotificationKind.END,
    NotificationKind.REMINDER,
    NotificationKind.TURN,
    NotificationKind.START,
    NotificationKind.INVITATION,
    NotificationKind.NEWS,
)

logger = logging.getLogger(__name__)


class DeliveryResults:
    def __init__(self) -> None:
        self.changed: list[Notification] = []
        self.dropped: list[Notification] = []
        self._delivered_to: set[str] = set()
        self._failures: dict[str, DeliveryError] = {}
        self._paused_routes: dict[str, datetime] = {}

    def postpone(self, notifications: Iterable[Notification], until: datetime) -> None:
        self.changed += [notification._replace(due_at=until) for notification in notifications]

    def sent(self, notifications: Iterable[Notification], now: datetime) -> None:
        for notification in notifications:
            self.changed.append(
                _done(notification._replace(attempts=notification.attempts + 1, failure=None), DeliveryState.SENT, now)
            )
            if notification.receiver_id is not None:
                self._delivered_to.add(notification.receiver_id)

    def failed(self, notifications: list[Notification], failure: DeliveryError, now: datetime) -> datetime:
        """Records a failed attempt, and returns the time of the next one."""
        attempts = 1 + max(notification.attempts for notification in notifications)
        retry_at = now + min(FIRST_BACKOFF * 2 ** min(attempts - 1, 20), MAX_BACKOFF)
        if failure.retry_after is not None:
            paused_until = now + timedelta(seconds=min(failure.retry_after, MAX_RETRY_AFTER.total_seconds()))
            self._paused_routes[notifications[0].route], retry_at = paused_until, max(retry_at, paused_until)
        for notification in notifications:
            tried = notification._replace(
                attempts=notification.attempts + 1, failure=as_failure(failure), due_at=retry_at
            )
            exhausted = tried.attempts >= MIN_ATTEMPTS and now - notification.ready_at >= GIVE_UP_AFTER
            self.changed.append(
                _done(tried, DeliveryState.FAILED, now)
                if exhausted or isinstance(failure, PermanentDeliveryError)
                else tried
            )
            if notification.receiver_id is not None:
                self._failures[notification.receiver_id] = failure
        return retry_at

    async def store(self, connection: Connection, now: datetime) -> None:
        await receivers.record_success(connection, self._delivered_to, now)
        for receiver_id, failure in self._failures.items():
            await receivers.record_failure(
                connection, receiver_id, as_failure(failure), isinstance(failure, ReceiverGone), now
            )
        for route, until in self._paused_routes.items():
            await receivers.pause_route(connection, route, until)
        await outbox.save_results(connection, self.changed, now)
        await outbox.drop(connection, [notification.id for notification in self.dropped])


def _done(notification: Notification, state: DeliveryState, now: datetime) -> Notification:
    return notification._replace(
        state=state, done_at=now, due_at=now, data=notification.data if notification.kind in OPTIONAL_KINDS else {}
    )


class Batch:
    def __init__(self, ctx: AppContext, read_limit: asyncio.Semaphore, results: Callable[[], DeliveryResults]) -> None:
        self._ctx = ctx
        self._read_limit = read_limit
        # A callable, because the outbox worker swaps the results object whenever it stores one.
        self._results = results
        # After a temporary failure, the batch's other notifications are postponed to the same time without an attempt.
        self._retry_at: datetime | None = None

    async def send(self, notifications: Sequence[Notification], stopping: Callable[[], bool]) -> None:
        # Users may share an address.
        for own in _grouped(notifications, lambda notification: (notification.user_id, notification.receiver_id)):
            async with self._read_limit, self._ctx.database.read() as connection:
                recipient = await preferences.recipient(connection, own[0].user_id)
                receiver = await receivers.by_id(connection, own[0].receiver_id or "")
            if recipient is None or (receiver is None and own[0].receiver_id is not None):
                self._results().dropped += own
                continue
            as_digest = own[0].channel is Channel.MAIL and recipient.preferences.digest is not Digest.NONE
            for group in _grouped(own, _by_digest if as_digest else _by_game):
                if not stopping():
                    await self._attempt(recipient, receiver, group)

    async def _attempt(self, recipient: Recipient, receiver: Receiver | None, group: list[Notification]) -> None:
        now = self._ctx.now()
        paused_until = self._retry_at or (receiver.resting_until if receiver else None)
        if paused_until is not None and paused_until > now:
            self._results().postpone(group, paused_until)
            return
        try:
            if receiver is None or group[0].kind not in OPTIONAL_KINDS:
                await self._send_link(recipient, group[0])
            else:
                await self._send_news(recipient, receiver, group)
        except DeliveryError as failure:
            retry_at = self._results().failed(group, failure, self._ctx.now())
            self._retry_at = None if isinstance(failure, PermanentDeliveryError) else retry_at
        except StorageDown:
            raise
        except Exception:
            logger.exception("A notice about room %s could not be put together", group[0].room_id)
            self._results().failed(group, DeliveryError(errors.DeliveryReason.FAULT), self._ctx.now())

    async def _send_link(self, recipient: Recipient, notification: Notification) -> None:
        ctx, data = self._ctx, notification.data
        wanted = not data["minutes"] or ctx.now() < notification.created_at + timedelta(minutes=data["minutes"])
        if wanted and notification.kind is NotificationKind.CONFIRMATION:
            async with self._read_limit, ctx.database.read() as connection:
                asked = await address_requests.of_user(connection, recipient.id, ctx.now())
            wanted = asked is not None and asked.address == data["to"]
        if not wanted:
            self._results().dropped.append(notification)
            return
        request = LinkMail(notification.kind, ctx.settings.public_url + data["path"], data["minutes"])
        await sending.send_link_mail(ctx, recipient, data["to"], request, _stable_id(notification.id))
        self._results().sent([notification], ctx.now())

    async def _send_news(self, recipient: Recipient, receiver: Receiver, group: list[Notification]) -> None:
        """Sends the relevant notifications as one message, and removes the others from `group`."""
        ctx, games = self._ctx, dict[str, tuple[Notification, Content]]()
        for notification in sorted(group, key=lambda each: _PRECEDENCE.index(each.kind)):
            if news := await self._news_if_due(recipient, receiver, notification):
                games.setdefault(_by_game(notification), (notification, news))
            else:
                group.remove(notification)
        if not games:
            return
        leading, news_items = zip(*games.values(), strict=True)
        message_id = _stable_id(*sorted(each.id for each in leading))
        topic = _stable_id(receiver.id, *(each.room_id or each.id for each in leading))
        if receiver.channel is not Channel.MAIL:
            await sending.send_push_or_webhook(ctx, recipient, receiver, news_items[0], topic)
        elif len(games) > 1:
            await sending.send_game_mail(ctx, recipient, receiver, news_items, message_id, ())
        else:
            async with self._read_limit, ctx.database.read() as connection:
                earlier = await outbox.thread(connection, leading[0])
            # The topic is a thread root that no real mail has. It keeps the thread together when mails are lost or
            # deleted.
            references = list(dict.fromkeys([topic, *earlier[:1], *earlier[-1:]]))
            await sending.send_game_mail(ctx, recipient, receiver, news_items, message_id, references)
            group[:] = [notification._replace(message_id=message_id) for notification in group]
        self._results().sent(group, ctx.now())

    async def _news_if_due(
        self, recipient: Recipient, receiver: Receiver, notification: Notification
    ) -> Content | None:
        """Returns the content if the notification should go now. Otherwise drops or postpones it."""
        ctx, news, watching = self._ctx, None, False
        if notification.kind in receiver.kinds and not recipient.banned:
            try:
                async with self._read_limit:
                    news, watching = await relevance.content_of(ctx, notification, User(recipient.id, recipient.name))
            except (NotFound, Unavailable):
                # Retry later, as an admin may repair the room's log. The digest's other games are sent without it.
                self._results().failed([notification], DeliveryError(errors.DeliveryReason.FAULT), ctx.now())
                return None
        if news is None:
            self._results().dropped.append(notification)
        elif later := relevance.postponed_until(ctx, notification, news, recipient.preferences, watching):
            self._results().postpone([notification], later)
            return None
        return news


def _stable_id(*parts: str) -> str:
    """Returns a deterministic hash. It must not reveal its parts, because an unlisted room's id is a secret."""
    return token_hash(" ".join(parts))[:32]


def _by_game(notification: Notification) -> str:
    return notification.id if notification.kind is NotificationKind.NEWS else notification.room_id or notification.id


def _by_digest(notification: Notification) -> str:
    return "" if notification.kind in OPTIONAL_KINDS else notification.id


def _grouped(notifications: Sequence[Notification], key: Callable[[Notification], object]) -> list[list[Notification]]:
    groups: defaultdict[object, list[Notification]] = defaultdict(list)
    for notification in notifications:
        groups[key(notification)].append(notification)
    return list(groups.values())
