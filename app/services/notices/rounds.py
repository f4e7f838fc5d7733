"""Taking all that is due to one address: sorting it into messages, and sending them one after another."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from app.delivery import failures
from app.delivery.failures import Rejected, Undelivered
from app.domain.room import User
from app.services.errors import NotFound, StorageDown, Unavailable
from app.services.notices import channels, judging
from app.services.notices.outcomes import Outcomes
from app.services.runtime.context import AppContext
from app.services.runtime.transports import GameNews, LinkMail
from app.services.tokens import token_hash
from app.storage.notices import outbox, preferences, receivers, requests
from app.storage.notices.kinds import CHOICES, Channel, Kind
from app.storage.notices.outbox import Notice
from app.storage.notices.preferences import Digest, Reader
from app.storage.notices.receivers import Receiver

# Of a game's notices that are due together, the first of these says it all.
_PRECEDENCE = (Kind.END, Kind.REMINDER, Kind.TURN, Kind.START, Kind.INVITATION)

logger = logging.getLogger(__name__)


class Round:
    def __init__(self, site: AppContext, reading: asyncio.Semaphore, outcomes: Callable[[], Outcomes]) -> None:
        self._site = site
        self._reading = reading
        # Asked for each time, since the courier takes them away to store them.
        self._outcomes = outcomes
        # After a failure that may pass, the rest wait for the same time, and do not each run into it.
        self._again: datetime | None = None

    async def make(self, notices: Sequence[Notice], stopping: Callable[[], bool]) -> None:
        # Users may share an address.
        for theirs in _grouped(notices, lambda notice: (notice.user_id, notice.receiver_id)):
            async with self._reading, self._site.database.read() as connection:
                reader = await preferences.reader(connection, theirs[0].user_id)
                receiver = await receivers.by_id(connection, theirs[0].receiver_id or "")
            if reader is None or (receiver is None and theirs[0].receiver_id is not None):
                self._outcomes().dropped += theirs
                continue
            together = theirs[0].channel is Channel.MAIL and reader.preferences.digest is not Digest.NONE
            for parcel in _grouped(theirs, _digests if together else _games):
                if not stopping():
                    await self._attempt(reader, receiver, parcel)

    async def _attempt(self, reader: Reader, receiver: Receiver | None, parcel: list[Notice]) -> None:
        now = self._site.now()
        rest = self._again or (receiver.resting_until if receiver else None)
        if rest is not None and rest > now:
            self._outcomes().put_off(parcel, rest)
            return
        try:
            if receiver is None or parcel[0].kind not in CHOICES:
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
            self._outcomes().failed(parcel, Undelivered(failures.Why.FAULT), self._site.now())

    async def _send_link(self, reader: Reader, notice: Notice) -> None:
        site, data = self._site, notice.data
        wanted = not data["minutes"] or site.now() < notice.created_at + timedelta(minutes=data["minutes"])
        if wanted and notice.kind is Kind.CONFIRMATION:
            async with self._reading, site.database.read() as connection:
                asked = await requests.of_user(connection, reader.id, site.now())
            wanted = asked is not None and asked.address == data["to"]
        if not wanted:
            self._outcomes().dropped.append(notice)
            return
        request = LinkMail(notice.kind, site.settings.public_url + data["path"], data["minutes"])
        await channels.mail_request(site, reader, data["to"], request, _name(notice.id))
        self._outcomes().sent([notice], site.now())

    async def _send_news(self, reader: Reader, receiver: Receiver, parcel: list[Notice]) -> None:
        """Leaves in the parcel only those that it tries to send."""
        site, games = self._site, dict[str | None, tuple[Notice, GameNews]]()
        for notice in sorted(parcel, key=lambda each: _PRECEDENCE.index(each.kind)):
            if news := await self._judge(reader, receiver, notice):
                games.setdefault(notice.room_id, (notice, news))
            else:
                parcel.remove(notice)
        if not games:
            return
        leading, told = zip(*games.values(), strict=True)
        message_id, topic = _name(*sorted(each.id for each in leading)), _name(receiver.id, *map(str, games))
        if receiver.channel is not Channel.MAIL:
            await channels.post(site, reader, receiver, told[0], topic)
        elif len(games) > 1:
            await channels.mail_news(site, reader, receiver, told, message_id, ())
        else:
            async with self._reading, site.database.read() as connection:
                earlier = await outbox.thread(connection, leading[0])
            # The topic is a root that no mail has, and holds the thread together when others are lost or deleted.
            references = list(dict.fromkeys([topic, *earlier[:1], *earlier[-1:]]))
            await channels.mail_news(site, reader, receiver, told, message_id, references)
            parcel[:] = [notice._replace(message_id=message_id) for notice in parcel]
        self._outcomes().sent(parcel, site.now())

    async def _judge(self, reader: Reader, receiver: Receiver, notice: Notice) -> GameNews | None:
        """Its news, if it is to go now. Otherwise it is dropped or put off."""
        site, news, watching = self._site, None, False
        if notice.kind in receiver.kinds and not reader.banned:
            try:
                async with self._reading:
                    view = (await site.rooms.get_current(notice.room_id or "")).view(User(reader.id, reader.name))
                    watching = await judging.is_watching(site, notice, view)
            except (NotFound, Unavailable):
                # An admin may yet repair its log. The digest's other games go on without it.
                self._outcomes().failed([notice], Undelivered(failures.Why.FAULT), site.now())
                return None
            news = judging.news_of(site, notice, view, watching)
        if news is None:
            self._outcomes().dropped.append(notice)
        elif later := judging.time_for(site, notice, news, reader.preferences, watching):
            self._outcomes().put_off([notice], later)
            return None
        return news


def _name(*parts: str) -> str:
    """The same each time, and it tells nothing: the id of an unlisted room is a secret."""
    return token_hash(" ".join(parts))[:32]


def _games(notice: Notice) -> str:
    return notice.room_id or notice.id


def _digests(notice: Notice) -> str:
    return "" if notice.room_id else notice.id


def _grouped(notices: Sequence[Notice], key: Callable[[Notice], object]) -> list[list[Notice]]:
    groups: defaultdict[object, list[Notice]] = defaultdict(list)
    for notice in notices:
        groups[key(notice)].append(notice)
    return list(groups.values())
