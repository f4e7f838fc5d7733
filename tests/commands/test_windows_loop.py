"""Python's real proactor loop, on a mock of Windows' completion port that fails as the real one is reported to."""

import asyncio
import errno
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

import pytest

from app.commands.windows_loop import accept_next


def netname_deleted():
    error = OSError(errno.EINVAL, "The specified network name is no longer available")
    error.winerror = 64
    return error


def serve_after(failure, wrapped):
    """Whether the client after a failed accept is served, and whether the listener is still open."""
    outcomes = [failure, (Mock(), ("127.0.0.1", 1))]

    def accept(_listener):
        future = loop.create_future()
        if outcomes:
            outcome = outcomes.pop(0)
            (future.set_exception if outcome is failure else future.set_result)(outcome)
        return future

    async def serve(listener):
        server = await loop.create_server(protocol, sock=listener)
        for _ in range(20):
            await asyncio.sleep(0)
        listening = listener.fileno() != -1
        server.close()
        await asyncio.sleep(0)
        return protocol.called, listening

    port, protocol = Mock(), Mock()
    port.select.return_value = []
    port.accept = (lambda listener: accept_next(accept, listener)) if wrapped else accept
    loop = BaseProactorEventLoop(port)
    loop._make_socket_transport = Mock()
    try:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            return loop.run_until_complete(serve(listener))
    finally:
        loop.close()


@pytest.mark.parametrize("failure", [netname_deleted(), ConnectionResetError(), ConnectionAbortedError()])
def test_a_client_that_resets_does_not_stop_the_server(failure):
    assert serve_after(failure, wrapped=False) == (False, False)
    assert serve_after(failure, wrapped=True) == (True, True)


def test_a_broken_listener_is_not_retried_for_ever():
    assert serve_after(OSError(errno.ENOTSOCK, "Not a socket"), wrapped=True) == (False, False)
