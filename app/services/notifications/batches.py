"""Groups the notifications that are due for one address into messages, sends them, and collects the results."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from app.delivery import errors
from app.delivery.errors import Gone, Rejected, Undelivered
from app.domain.room import User
from app.services.errors import NotFound, StorageDown, Unavailable
from app.services.notifications import relevance, sending
from app.services.notifications.errors import as_failure
from app.services.runtime.context import AppContext
from app.services.runtime.transports import GameNews, LinkMail
from app.services.tokens import token_hash
from app.storage.notifications import address_requests, outbox, preferences, receivers
from app.storage.notifications.kinds import OPTIONAL_KINDS, Channel, NotificationKind
from app.storage.notifications.outbox import DeliveryState, Notification
from app.storage.notifications.preferences import Digest, Recipient
from app.storage.notifications.receivers import Receiver

FIRST_BACKOFF, MAX_BACKOFF = timedelta(seconds=2), timedelta(minutes=15)
MAX_RETRY_AFTER = timedelta(days=1)
# Both must be reached, so that a server that was off for a week does not give up at its first try.
GIVE_UP_AFTER, MIN_ATTEMPTS = timedelta(days=4), 12

# Of a game's notices that are due together, the first of these says it all.
_PRECEDENCE = (
    NotificationKind.END,
    NotificationKind.REMINDER,
    NotificationKind.TURN,
    NotificationKind.START,
    NotificationKind.INVITATION,
)

logger = logging.getLogger(__name__)


class DeliveryResults:
    def __init__(self) -> None:
        self.changed: list[Notification] = []
        self.dropped: list[Notification] = []
        self._reached: set[str] = set()
        self._failures: dict[str, Undelivered] = {}
        self._rests: dict[str, datetime] = {}

    def put_off(self, notices: Iterable[Notification], until: datetime) -> None:
        self.changed += [notice._replace(due_at=until) for notice in notices]

    def sent(self, notices: Iterable[Notification], now: datetime) -> None:
        for notice in notices:
            self.changed.append(
                _done(notice._replace(attempts=notice.attempts + 1, failure=None), DeliveryState.SENT, now)
            )
            if notice.receiver_id is not None:
                self._reached.add(notice.receiver_id)

    def failed(self, notices: list[Notification], failure: Undelivered, now: datetime) -> datetime:
        """Gives the time of the next attempt."""
        attempts = 1 + max(notice.attempts for notice in notices)
        again = now + min(FIRST_BACKOFF * 2 ** min(attempts - 1, 20), MAX_BACKOFF)
        if failure.retry_after is not None:
            rest = now + timedelta(seconds=min(failure.retry_after, MAX_RETRY_AFTER.total_seconds()))
            self._rests[notices[0].route], again = rest, max(again, rest)
        for notice in notices:
            tried = notice._replace(attempts=notice.attempts + 1, failure=as_failure(failure), due_at=again)
            hopeless = tried.attempts >= MIN_ATTEMPTS and now - notice.ready_at >= GIVE_UP_AFTER
            self.changed.append(
                _done(tried, DeliveryState.FAILED, now) if hopeless or isinstance(failure, Rejected) else tried
            )
            if notice.receiver_id is not None:
                self._failures[notice.receiver_id] = failure
        return again

    async def store(self, connection: AsyncConnection, now: datetime) -> None:
        await receivers.record_success(connection, self._reached, now)
        for receiver_id, failure in self._failures.items():
            await receivers.record_failure(connection, receiver_id, as_failure(failure), isinstance(failure, Gone), now)
        for route, until in self._rests.items():
            await receivers.pause_route(connection, route, until)
        await outbox.save_results(connection, self.changed, now)
        await outbox.drop(connection, [notice.id for notice in self.dropped])


def _done(notice: Notification, state: DeliveryState, now: datetime) -> Notification:
    return notice._replace(
        state=state, done_at=now, due_at=now, data=notice.data if notice.kind in OPTIONAL_KINDS else {}
    )


class Batch:
    def __init__(self, site: AppContext, reading: asyncio.Semaphore, outcomes: Callable[[], DeliveryResults]) -> None:
        self._site = site
        self._reading = reading
        # Asked for each time, since the courier takes them away to store them.
        self._outcomes = outcomes
        # After a failure that may pass, the rest wait for the same time, and do not each run into it.
        self._again: datetime | None = None

    async def make(self, notices: Sequence[Notification], stopping: Callable[[], bool]) -> None:
        # Users may share an address.
        for theirs in _grouped(notices, lambda notice: (notice.user_id, notice.receiver_id)):
            async with self._reading, self._site.database.read() as connection:
                reader = await preferences.recipient(connection, theirs[0].user_id)
                receiver = await receivers.by_id(connection, theirs[0].receiver_id or "")
            if reader is None or (receiver is None and theirs[0].receiver_id is not None):
                self._outcomes().dropped += theirs
                continue
            together = theirs[0].channel is Channel.MAIL and reader.preferences.digest is not Digest.NONE
            for parcel in _grouped(theirs, _by_digest if together else _by_game):
                if not stopping():
                    await self._attempt(reader, receiver, parcel)

    async def _attempt(self, reader: Recipient, receiver: Receiver | None, parcel: list[Notification]) -> None:
        now = self._site.now()
        rest = self._again or (receiver.resting_until if receiver else None)
        if rest is not None and rest > now:
            self._outcomes().put_off(parcel, rest)
            return
        try:
            if receiver is None or parcel[0].kind not in OPTIONAL_KINDS:
                await self._send_link(reader, parcel[0])
            else:
                await self._send_news(reader, receiver, parcel)
        except Undelivered as failure:
            again = self._outcomes().failed(parcel, failure, self._site.now())
            self._again = None if isinstance(failure, Rejected) else again
        except StorageDown:
            raise
        except Exception:
            logger.exception("A notice about room %s could not be put together", parcel[0].room_id)
            self._outcomes().failed(parcel, Undelivered(errors.DeliveryReason.FAULT), self._site.now())

    async def _send_link(self, reader: Recipient, notice: Notification) -> None:
        site, data = self._site, notice.data
        wanted = not data["minutes"] or site.now() < notice.created_at + timedelta(minutes=data["minutes"])
        if wanted and notice.kind is NotificationKind.CONFIRMATION:
            async with self._reading, site.database.read() as connection:
                asked = await address_requests.of_user(connection, reader.id, site.now())
            wanted = asked is not None and asked.address == data["to"]
        if not wanted:
            self._outcomes().dropped.append(notice)
            return
        request = LinkMail(notice.kind, site.settings.public_url + data["path"], data["minutes"])
        await sending.send_link_mail(site, reader, data["to"], request, _stable_id(notice.id))
        self._outcomes().sent([notice], site.now())

    async def _send_news(self, reader: Recipient, receiver: Receiver, parcel: list[Notification]) -> None:
        """Leaves in the parcel only those that it tries to send."""
        site, games = self._site, dict[str | None, tuple[Notification, GameNews]]()
        for notice in sorted(parcel, key=lambda each: _PRECEDENCE.index(each.kind)):
            if news := await self._judge(reader, receiver, notice):
                games.setdefault(notice.room_id, (notice, news))
            else:
                parcel.remove(notice)
        if not games:
            return
        leading, told = zip(*games.values(), strict=True)
        message_id, topic = _stable_id(*sorted(each.id for each in leading)), _stable_id(receiver.id, *map(str, games))
        if receiver.channel is not Channel.MAIL:
            await sending.send_push_or_webhook(site, reader, receiver, told[0], topic)
        elif len(games) > 1:
            await sending.send_game_mail(site, reader, receiver, told, message_id, ())
        else:
            async with self._reading, site.database.read() as connection:
                earlier = await outbox.thread(connection, leading[0])
            # The topic is a root that no mail has, and holds the thread together when others are lost or deleted.
            references = list(dict.fromkeys([topic, *earlier[:1], *earlier[-1:]]))
            await sending.send_game_mail(site, reader, receiver, told, message_id, references)
            parcel[:] = [notice._replace(message_id=message_id) for notice in parcel]
        self._outcomes().sent(parcel, site.now())

    async def _judge(self, reader: Recipient, receiver: Receiver, notice: Notification) -> GameNews | None:
        """Its news, if it is to go now. Otherwise it is dropped or put off."""
        site, news, watching = self._site, None, False
        if notice.kind in receiver.kinds and not reader.banned:
            try:
                async with self._reading:
                    view = (await site.rooms.get_current(notice.room_id or "")).view(User(reader.id, reader.name))
                    watching = await relevance.is_watching(site, notice, view)
            except (NotFound, Unavailable):
                # An admin may yet repair its log. The digest's other games go on without it.
                self._outcomes().failed([notice], Undelivered(errors.DeliveryReason.FAULT), site.now())
                return None
            news = relevance.news_of(site, notice, view, watching)
        if news is None:
            self._outcomes().dropped.append(notice)
        elif later := relevance.postponed_until(site, notice, news, reader.preferences, watching):
            self._outcomes().put_off([notice], later)
            return None
        return news


def _stable_id(*parts: str) -> str:
    """The same each time, and it tells nothing: the id of an unlisted room is a secret."""
    return token_hash(" ".join(parts))[:32]


def _by_game(notice: Notification) -> str:
    return notice.room_id or notice.id


def _by_digest(notice: Notification) -> str:
    return "" if notice.room_id else notice.id


def _grouped(notices: Sequence[Notification], key: Callable[[Notification], object]) -> list[list[Notification]]:
    groups: defaultdict[object, list[Notification]] = defaultdict(list)
    for notice in notices:
        groups[key(notice)].append(notice)
    return list(groups.values())
