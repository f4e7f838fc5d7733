"""Messages between processes over Postgres LISTEN/NOTIFY. They can be lost, so watched rooms are polled too."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from app.storage.database import Database, Postgres
from app.storage.errors import StorageDown, translate_errors

_CHANNEL = "murano_rooms"
_NOTIFY = "SELECT pg_notify($1, $2)"
_SHUTDOWN_SECONDS = 1
_BATCH_SECONDS = 0.02
_RETRY_SECONDS = 2
_ECHO_SECONDS = 5
_IDLE_SECONDS = 30
# A payload must stay under 8,000 bytes, and a topic has up to 60.
_TOPICS_PER_PAYLOAD = 125

logger = logging.getLogger(__name__)


class PubSub:
    def __init__(self, database: Database) -> None:
        self._postgres = database if isinstance(database, Postgres) else None
        self._sender = secrets.token_hex(4)
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()
        self._warned = False
        self.listening = asyncio.Event()

    def publish(self, topic: str) -> None:
        """Call it after the commit: a NOTIFY inside one would serialise all commits."""
        if self._postgres is not None:
            self._unsent.add(topic)
            self._has_unsent.set()

    async def run(self, on_message: Callable[[str], None]) -> None:
        """Passes on other processes' topics until cancelled. SQLite has no other processes."""
        while self._postgres is not None:
            try:
                with translate_errors():
                    await self._listen_and_send(self._postgres, on_message)
            except StorageDown as error:
                if not self._warned:
                    logger.warning("Cannot listen for other processes' moves (%s); polling instead.", error)
                self._warned = True
            await asyncio.sleep(_RETRY_SECONDS)

    async def _listen_and_send(self, postgres: Postgres, on_message: Callable[[str], None]) -> NoReturn:
        def receive(_connection: object, _pid: int, _channel: str, payload: object) -> None:
            sender, *topics = str(payload).split()
            self.listening.set()
            if sender != self._sender:
                for topic in topics:
                    on_message(topic)

        connection = await postgres.connect()
        try:
            connection.add_termination_listener(lambda _: self._has_unsent.set())
            await connection.add_listener(_CHANNEL, receive)
            # Behind a transaction pooler LISTEN succeeds but receives nothing, so test it from another connection.
            async with postgres.read() as other:
                await other.exec_driver_sql(_NOTIFY, (_CHANNEL, self._sender))
            async with asyncio.timeout(_ECHO_SECONDS):
                await self.listening.wait()
            self._warned = False
            while True:
                await connection.execute(_NOTIFY, _CHANNEL, await self._next_payload())
                await asyncio.sleep(_BATCH_SECONDS)
        except asyncio.CancelledError:
            # On shutdown, publish the remaining topics.
            with suppress(StorageDown), translate_errors():
                while self._unsent:
                    await connection.execute(_NOTIFY, _CHANNEL, await self._next_payload(), timeout=_SHUTDOWN_SECONDS)
            raise
        finally:
            self.listening.clear()
            connection.terminate()

    async def _next_payload(self) -> str:
        """Waits for topics to send. After a long idle time it returns an empty payload, to detect a dead connection."""
        try:
            async with asyncio.timeout(_IDLE_SECONDS):
                await self._has_unsent.wait()
        except TimeoutError:
            return self._sender
        topics = [self._unsent.pop() for _ in range(min(len(self._unsent), _TOPICS_PER_PAYLOAD))]
        if not self._unsent:
            self._has_unsent.clear()
        return " ".join([self._sender, *topics])
