"""Sessions: a token that stands for a user, in a cookie or as a bearer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import NamedTuple

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.errors import StorageDown
from app.services.notifications import subscriptions
from app.services.runtime import disconnects
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.tokens import new_token, token_hash
from app.services.users.errors import AccountReason
from app.storage.database import Connection
from app.storage.notifications import address_requests
from app.storage.users import credentials, sessions, user_data
from app.storage.users.sessions import UserSession

__all__ = ["UserSession"]


# Applies to accounts only. A guest has no other way to sign in, so a guest's session never expires.
MAX_IDLE_TIME = timedelta(days=90)
_TOUCH_INTERVAL = timedelta(days=1)


class SignedIn(NamedTuple):
    user: User
    token: str


async def find(ctx: AppContext, token: str | None) -> UserSession | None:
    """Looks up a session and renews it if due. The returned `used_at` is from before this use."""
    if not token:
        return None
    async with ctx.database.read() as connection:
        found = await sessions.find(connection, token_hash(token))
    if found is None or not needs_renewal(ctx, found):
        return found
    expired = found.user.account and ctx.now() - found.used_at >= MAX_IDLE_TIME
    # The next request tries again, so pages can be read while the database takes no writes.
    with suppress(StorageDown):
        async with ctx.database.write() as connection:
            if expired:
                await sessions.end(connection, token_hash(token))
            else:
                await sessions.touch(connection, token_hash(token), ctx.now())
    return None if expired else found


def needs_renewal(ctx: AppContext, found: UserSession) -> bool:
    """Whether enough time has passed to update the session's `used_at`."""
    return ctx.now() - found.used_at >= _TOUCH_INTERVAL


async def create(ctx: AppContext, connection: Connection, account: User) -> SignedIn:
    """Creates a session with a new token, which prevents session fixation."""
    token = new_token()
    await sessions.end_unused(connection, account.id, ctx.now() - MAX_IDLE_TIME)
    await sessions.add(connection, account.id, token_hash(token), ctx.now())
    return SignedIn(account, token)


async def sign_out(ctx: AppContext, user: User, token: str) -> None:
    """Ends one session. The sockets of the user's other sessions close too, and reconnect."""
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
    """A transaction that ends all of the user's sessions. Their sockets close after the commit."""
    async with disconnects.disconnecting(ctx, user_id) as connection:
        await credentials.lock_password(connection, user_id)
        await sessions.end_all(connection, user_id)
        yield connection


@asynccontextmanager
async def revoking_all_access(ctx: AppContext, user_id: str, asking: str | None = None) -> AsyncIterator[Connection]:
    """Like `ending_sessions`, and also revokes links to seats, to reset the password and to confirm an address.

    All push subscriptions are removed, except that of the session `asking`.
    """
    async with ending_sessions(ctx, user_id) as connection:
        room_ids = await user_data.revoke_seat_links(connection, user_id)
        yield connection
        await credentials.drop_resets(connection, user_id)
        await address_requests.withdraw(connection, user_id)
    await subscriptions.unsubscribe_all(ctx, user_id, but=asking)
    await invalidate_rooms(ctx, room_ids)
