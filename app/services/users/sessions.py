"""Sessions: a token that stands for a user, in a cookie or as a bearer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import NamedTuple

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.notifications import subscriptions
from app.services.runtime import disconnects
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.tokens import new_token, token_hash
from app.services.users.errors import AccountReason
from app.storage.database import Connection
from app.storage.users import credentials, sessions, user_data
from app.storage.users.sessions import UserSession

__all__ = ["UserSession"]


# For accounts. A guest's token is all that they have, so it never lapses.
MAX_IDLE_TIME = timedelta(days=90)
_TOUCH_INTERVAL = timedelta(days=1)


class SignedIn(NamedTuple):
    user: User
    token: str


async def find(ctx: AppContext, token: str | None) -> UserSession | None:
    """Its `used_at` is from before this use."""
    if not token:
        return None
    async with ctx.database.read() as connection:
        found = await sessions.find(connection, token_hash(token))
    if found is None or not needs_renewal(ctx, found):
        return found
    async with ctx.database.write() as connection:
        if found.user.account and ctx.now() - found.used_at >= MAX_IDLE_TIME:
            await sessions.end(connection, token_hash(token))
            return None
        await sessions.touch(connection, token_hash(token), ctx.now())
    return found


def needs_renewal(ctx: AppContext, found: UserSession) -> bool:
    """Whether this use is one that prolongs it."""
    return ctx.now() - found.used_at >= _TOUCH_INTERVAL


async def create(ctx: AppContext, connection: Connection, account: User) -> SignedIn:
    """Always with a new token, so that one planted or seen beforehand is worth nothing."""
    token = new_token()
    await sessions.end_unused(connection, account.id, ctx.now() - MAX_IDLE_TIME)
    await sessions.add(connection, account.id, token_hash(token), ctx.now())
    return SignedIn(account, token)


async def sign_out(ctx: AppContext, user: User, token: str) -> None:
    """The sockets of their other sessions close too, and come back."""
    await subscriptions.unsubscribe_browser(ctx, token)
    async with disconnects.disconnecting(ctx, user.id) as connection:
        await sessions.end(connection, token_hash(token))


async def sign_out_everywhere(ctx: AppContext, user: User) -> None:
    if not user.account:
        raise Conflict(AccountReason.NOT_AN_ACCOUNT)
    async with revoking_all_access(ctx, user.id):
        pass


@asynccontextmanager
async def ending_sessions(ctx: AppContext, user_id: str) -> AsyncIterator[Connection]:
    """A transaction in which the user has no session left. Their sockets close once it is committed."""
    async with disconnects.disconnecting(ctx, user_id) as connection:
        await credentials.lock_password(connection, user_id)
        await sessions.end_all(connection, user_id)
        yield connection


@asynccontextmanager
async def revoking_all_access(ctx: AppContext, user_id: str, asking: str | None = None) -> AsyncIterator[Connection]:
    """Likewise, and it shuts the other ways in too: reset links, and private links to seats.

    No browser gets pushes afterwards, but for the one with the token `asking`.
    """
    async with ending_sessions(ctx, user_id) as connection:
        room_ids = await user_data.revoke_seat_links(connection, user_id)
        yield connection
        await credentials.drop_resets(connection, user_id)
    await subscriptions.unsubscribe_all(ctx, user_id, but=asking)
    await invalidate_rooms(ctx, room_ids)
