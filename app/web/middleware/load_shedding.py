"""Shedding load: past so many requests and handshakes in work, the next are told to try again."""

from collections.abc import Awaitable

from starlette.types import Message, Receive, Send

from app.services.runtime.rate_limits import ConcurrencyLimit


class RequestSlot:
    """A request's place in the capacity. It holds it only while the server works, so a slow client cannot keep it."""

    __slots__ = ("_answered", "_capacity", "_held", "_receive", "_send")

    def __init__(self, capacity: ConcurrencyLimit, receive: Receive, send: Send) -> None:
        capacity.require_room()
        self._capacity, self._receive, self._send = capacity, receive, send
        self._held = self._answered = False
        self._hold(True)

    def receive(self) -> Awaitable[Message]:
        return self._receive() if self._answered else self._wait_for_client()

    def send(self, message: Message) -> Awaitable[None]:
        if not self._answered:
            self.leave()
        return self._send(message)

    def leave(self) -> None:
        self._answered = True
        self._hold(False)

    async def _wait_for_client(self) -> Message:
        self._hold(False)
        message = await self._receive()
        self._hold(not self._answered)
        return message

    def _hold(self, held: bool) -> None:
        self._capacity.taken += held - self._held
        self._held = held
