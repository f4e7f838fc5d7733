"""Load shedding: when too many requests and handshakes are in progress, new ones are told to retry."""

from collections.abc import Awaitable

from starlette.types import Message, Receive, Send

from app.services.runtime.rate_limits import ConcurrencyLimit


class RequestSlot:
    """One request's slot in the concurrency limit.

    It is released while the server waits for the client, so a slow client cannot hold it.
    """

    __slots__ = ("_held", "_limit", "_receive", "_responded", "_send")

    def __init__(self, limit: ConcurrencyLimit, receive: Receive, send: Send) -> None:
        limit.require_capacity()
        self._limit, self._receive, self._send = limit, receive, send
        self._held = self._responded = False
        self._hold(True)

    def receive(self) -> Awaitable[Message]:
        return self._receive() if self._responded else self._wait_for_client()

    def send(self, message: Message) -> Awaitable[None]:
        if not self._responded:
            self.release()
        return self._send(message)

    def release(self) -> None:
        self._responded = True
        self._hold(False)

    async def _wait_for_client(self) -> Message:
        self._hold(False)
        message = await self._receive()
        self._hold(not self._responded)
        return message

    def _hold(self, held: bool) -> None:
        self._limit.taken += held - self._held
        self._held = held
