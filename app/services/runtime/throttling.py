"""Limits that must hold across processes and restarts, so they are counted in the database."""

import ipaddress
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import NamedTuple

from app.domain.errors import Reason
from app.services.errors import CommonReason, TooMany
from app.services.runtime.context import AppContext
from app.services.tokens import token_hash
from app.storage.database import Connection
from app.storage.runtime import throttling

_QUARTER_HOUR = timedelta(minutes=15)


class Throttle(NamedTuple):
    # What is counted, and for whom.
    subject: str
    limit: int
    window: timedelta = _QUARTER_HOUR
    reason: Reason = CommonReason.TOO_MANY_ATTEMPTS

    @property
    def key(self) -> str:
        # Hashed, because users sometimes type their password into the name field.
        return token_hash(self.subject)


def network_of(address: str) -> str:
    """Returns the key for throttling an IP address. IPv6 is grouped by /64, which one household has."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


def password_throttles(account_key: str, address: str) -> tuple[Throttle, ...]:
    """Returns the sign-in throttles.

    One IP hits its limit long before the account does, so it cannot lock the owner out.
    """
    network = network_of(address)
    return (
        Throttle(f"password from {network}", 100),
        Throttle(f"password from {network} for {account_key}", 10),
        Throttle(f"password for {account_key}", 50),
    )


async def spend(ctx: AppContext, *throttles: Throttle) -> None:
    """Counts an attempt against all the throttles or, if one is exhausted, against none."""
    if ctx.limits.enabled:
        async with ctx.database.write() as connection:
            await spend_in_transaction(ctx, connection, *throttles)


async def spend_in_transaction(ctx: AppContext, connection: Connection, *throttles: Throttle) -> None:
    """Like `spend`, in the caller's transaction, which must roll back if this raises."""
    if not ctx.limits.enabled:
        return
    now = ctx.now()
    for each in throttles:
        count, until = await throttling.increment(ctx.database, connection, each.key, now, now + each.window)
        if count > each.limit:
            seconds = math.ceil((until - now).total_seconds())
            raise TooMany(each.reason, seconds=seconds, minutes=math.ceil(seconds / 60))
    await throttling.delete_expired(connection, now)


@asynccontextmanager
async def counting_failures(ctx: AppContext, *throttles: Throttle) -> AsyncIterator[None]:
    """Counts an attempt, and refunds it on success. Counting first means that parallel guesses gain nothing."""
    await spend(ctx, *throttles)
    yield
    if ctx.limits.enabled:
        async with ctx.database.write() as connection:
            for each in throttles:
                await throttling.decrement(connection, each.key)


async def reset(connection: Connection, *throttles: Throttle) -> None:
    await throttling.delete_keys(connection, [each.key for each in throttles])
