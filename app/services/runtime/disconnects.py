"""Closing all of a user's sockets at once, in every process. Whoever still may comes back with a new handshake."""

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
# For slow commits, and for hosts whose clocks differ.
_MARGIN = timedelta(minutes=1)


@asynccontextmanager
async def disconnecting(ctx: AppContext, user_id: str) -> AsyncIterator[Connection]:
    """A transaction for taking a right from a user, or from `EVERYONE`. Their sockets close once it is committed."""
    eviction_id = new_id()
    async with ctx.database.write() as connection:
        yield connection
        await disconnects.add(connection, eviction_id, user_id, ctx.now())
    ctx.connections.cut(eviction_id, user_id)
    ctx.pubsub.publish(f"{TOPIC}{eviction_id}:{user_id}")


async def close_sockets(ctx: AppContext, user_id: str) -> None:
    """For when the right has been taken away already."""
    async with disconnecting(ctx, user_id):
        pass


def handle_message(ctx: AppContext, topic: str) -> None:
    eviction_id, _, user_id = topic.removeprefix(TOPIC).partition(":")
    ctx.connections.cut(eviction_id, user_id)


async def catch_up(ctx: AppContext, since: datetime) -> None:
    """Obeys those whose hint was lost."""
    async with ctx.database.read() as connection:
        for eviction_id, user_id in await disconnects.since(connection, since - _MARGIN):
            ctx.connections.cut(eviction_id, user_id)


async def run(ctx: AppContext) -> None:
    polled = ctx.now()

    async def poll() -> None:
        nonlocal polled
        began = ctx.now()
        await catch_up(ctx, polled)
        polled = began

    await run_every(POLL_SECONDS, poll)
