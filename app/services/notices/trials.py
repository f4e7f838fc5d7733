"""The "send a test" button. A test goes out at once and only once, so that the page can say how it went."""

import asyncio

from app.delivery import failures
from app.delivery.failures import Gone, Undelivered
from app.domain.errors import Conflict
from app.domain.room import User
from app.services.notices import allowances, channels
from app.services.notices.reasons import Why, as_failure
from app.services.runtime import throttling
from app.services.runtime.context import AppContext
from app.services.runtime.transports import LinkMail
from app.services.tokens import new_id
from app.storage.notices import preferences, receivers
from app.storage.notices.kinds import Channel, Kind
from app.storage.notices.preferences import Reader
from app.storage.notices.receivers import Receiver

_MAIL_SECONDS = 20


async def send_test(site: AppContext, user: User, channel: Channel) -> None:
    """To each of their receivers of that channel. Raises the first failure."""
    async with site.database.write() as connection:
        reader = await preferences.reader(connection, user.id)
        theirs = await receivers.of_user(connection, user.id, channel)
        if reader is None or not theirs:
            raise Conflict(Why.NO_RECEIVER)
        await throttling.spend_in_transaction(site, connection, *allowances.for_test(user.id, theirs))
    outcomes = await asyncio.gather(*(_try(site, reader, receiver) for receiver in theirs))
    async with site.database.write() as connection:
        for receiver, failure in zip(theirs, outcomes, strict=True):
            if failure is None:
                await receivers.note_success(connection, [receiver.id], site.now())
            else:
                gone = isinstance(failure, Gone)
                await receivers.note_failure(connection, receiver.id, as_failure(failure), gone, site.now())
    if first := next(filter(None, outcomes), None):
        raise Conflict(Why.TEST_FAILED, cause=first)


async def _try(site: AppContext, reader: Reader, receiver: Receiver) -> Undelivered | None:
    try:
        if receiver.channel is Channel.MAIL:
            request = LinkMail(Kind.TEST, f"{site.settings.public_url}/notices")
            async with asyncio.timeout(_MAIL_SECONDS):
                await channels.mail_request(site, reader, receiver.target, request, new_id())
        else:
            await channels.post(site, reader, receiver, None, "test")
    except Undelivered as failure:
        return failure
    except TimeoutError:
        return Undelivered(failures.Why.MAIL_SERVER_AWAY)
    return None
