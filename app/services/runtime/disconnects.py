"""Closes a user's sockets in every process. Clients that still have access reconnect with a new handshake."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from app.services.runtime.connections import EVERYONE
from app.services.runtime.context import AppContext
from app.services.runtime.jobs import run_every
from app.services.tokens import new_id
from app.storage.database import Connection
from app.storage.runtime import disconnects

__all__ = ["EVERYONE", "close_sockets", "disconnecting"]


TOPIC = "evict:"
POLL_SECONDS = 3
# Polls overlap by this much, to allow for slow commits and clock skew between hosts.
_MARGIN = timedelta(minutes=1)


@asynccontextmanager
async def disconnecting(ctx: AppContext, user_id: str) -> AsyncIterator[Connection]:
    """A transaction that revokes access from a user, or `EVERYONE`. Their sockets close after the commit."""
    disconnect_id = new_id()
    async with ctx.database.write() as connection:
        yield connection
        await disconnects.add(connection, disconnect_id, user_id, ctx.now())
    ctx.connections.revoke(disconnect_id, user_id)
    ctx.pubsub.publish(f"{TOPIC}{disconnect_id}:{user_id}")


async def close_sockets(ctx: AppContext, user_id: str) -> None:
    """Closes the sockets of a user whose access has already been revoked."""
    async with disconnecting(ctx, user_id):
        pass


def handle_message(ctx: AppContext, topic: str) -> None:
    disconnect_id, _, user_id = topic.removeprefix(TOPIC).partition(":")
    ctx.connections.revoke(disconnect_id, user_id)


async def catch_up(ctx: AppContext, since: datetime) -> None:
    """Applies the stored disconnects, in case their pubsub messages were lost."""
    async with ctx.database.read() as connection:
        for disconnect_id, user_id in await disconnects.since(connection, since - _MARGIN):
            ctx.connections.revoke(disconnect_id, user_id)


async def run(ctx: AppContext) -> None:
    polled = ctx.now()

    async def poll() -> None:
        nonlocal polled
        began = ctx.now()
        await catch_up(ctx, polled)
        polled = began

    await run_every(POLL_SECONDS, poll)
