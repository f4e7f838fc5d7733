"""What one process needs to send notifications: the mail and HTTP clients, the signing keys, and the composer."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from app.delivery import push
from app.delivery.http import HttpSender, ShortMessage
from app.delivery.mail import MailContent, Mailer
from app.services.runtime.room_view import RoomView
from app.services.tokens import token_hash
from app.settings import Settings
from app.storage.database import Database
from app.storage.notifications.kinds import NotificationKind
from app.storage.notifications.preferences import Recipient
from app.storage.runtime import keys
from app.storage.runtime.news import StoredNews

__all__ = [
    "Composer",
    "Content",
    "GameNews",
    "LinkMail",
    "MailContent",
    "MailLinks",
    "NotificationKind",
    "PersonalNews",
    "Recipient",
    "ShortMessage",
]


class GameNews(NamedTuple):
    """The content of a notification about one game."""

    kind: NotificationKind
    # The room as the recipient sees it.
    view: RoomView
    deadline: datetime | None = None
    inviter: str = ""
    rematch: bool = False


class PersonalNews(NamedTuple):
    """The content of a notification about an item of news."""

    item: StoredNews
    # The room as the recipient sees it, if the news concerns one.
    view: RoomView | None
    deadline: datetime | None = None


Content = GameNews | PersonalNews


class LinkMail(NamedTuple):
    """A mail with a link that the recipient has just requested."""

    kind: NotificationKind
    url: str
    # How long the link works; 0 if it does not expire.
    minutes: int = 0


class MailLinks(NamedTuple):
    site_url: str
    # Signed tokens that identify the mail's receiver, each for one purpose.
    unsubscribe_token: str
    return_token: str

    @property
    def unsubscribe(self) -> str:
        return f"{self.site_url}/notices/unsubscribe/{self.unsubscribe_token}"

    def back_to(self, room_id: str) -> str:
        return f"{self.site_url}/rooms/{room_id}/return/{self.return_token}"


class Composer(Protocol):
    def game_mail(self, recipient: Recipient, news: Sequence[Content], links: MailLinks) -> MailContent:
        """Composes a mail about one game, or a digest of several."""

    def link_mail(self, recipient: Recipient, request: LinkMail, site_url: str) -> MailContent: ...

    def short_message(self, recipient: Recipient, news: Content | None, site_url: str) -> ShortMessage:
        """Composes a push or webhook message; a test if `news` is None.

        It holds only public facts, since others may see a chat or a lock screen.
        """


class Transports:
    def __init__(self, settings: Settings, database: Database, composer: Composer) -> None:
        self.composer = composer
        self.mail_enabled = settings.smtp_url is not None
        self.mailer = Mailer(settings.smtp_url, settings.mail_from, settings.public_url)
        self.http = HttpSender(settings.allow_private_receivers)
        # Set to wake the outbox worker before its next poll.
        self.outbox_changed = asyncio.Event()
        self._database = database
        self._keys: dict[str, str] = {}

    async def link_key(self) -> str:
        return await self._key("links", secrets.token_hex)

    async def site_id(self) -> str:
        """Tells this site from others on the same host. It is public, and follows the database."""
        return token_hash(f"site {await self.link_key()}")[:8]

    async def push_key(self) -> str:
        return await self._key("push", push.new_private_key)

    async def _key(self, name: str, make: Callable[[], str]) -> str:
        if name not in self._keys:
            # A stored key is only read, so that pages still open while the database takes no writes.
            async with self._database.read() as connection:
                secret = await keys.find(connection, name)
            if secret is None:
                async with self._database.write() as connection:
                    secret = await keys.get_or_create(self._database, connection, name, make())
            self._keys[name] = secret
        return self._keys[name]
