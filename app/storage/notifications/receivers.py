"""Receivers of notifications: confirmed mail addresses, push subscriptions and webhooks."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.notifications.kinds import Channel, Failure, NotificationKind, as_bits, from_bits
from app.storage.tables.notifications import receivers
from app.storage.tables.users import sessions, users
from app.storage.users import credentials


class Receiver(NamedTuple):
    id: str
    user_id: str
    channel: Channel
    target: str
    details: Mapping[str, str]
    kinds: frozenset[NotificationKind]
    created_at: datetime
    gone: bool = False
    resting_until: datetime | None = None
    failure: Failure | None = None
    failed_at: datetime | None = None
    reached_at: datetime | None = None

    @property
    def route(self) -> str:
        return route_of(self.channel, self.target)

    @property
    def is_failing(self) -> bool:
        return self.failed_at is not None and (self.reached_at is None or self.failed_at >= self.reached_at)


_ALL = select(*(receivers.c[name] for name in Receiver._fields))
_BY_ID = _ALL.where(receivers.c.id == bindparam("receiver_id"))


def route_of(channel: Channel, target: str) -> str:
    folded = target.lower() if channel is Channel.MAIL else target
    return hashlib.sha256(f"{channel} {folded}".encode(errors="replace")).hexdigest()[:24]


async def lock_owner(connection: AsyncConnection, user_id: str) -> None:
    """Locks the user's row until the transaction ends, so that a double click adds only one receiver."""
    await connection.execute(select(users.c.id).where(users.c.id == user_id).with_for_update(key_share=True))


async def add(connection: AsyncConnection, receiver: Receiver) -> None:
    stored = {"route": receiver.route, "kinds": as_bits(receiver.kinds)}
    await connection.execute(insert(receivers), receiver._asdict() | stored)


async def by_id(connection: AsyncConnection, receiver_id: str) -> Receiver | None:
    row = (await connection.execute(_BY_ID, {"receiver_id": receiver_id})).first()
    return None if row is None else _receiver(row)


async def of_user(connection: AsyncConnection, user_id: str, channel: Channel | None = None) -> list[Receiver]:
    """Oldest first."""
    found = await _where(connection, receivers.c.user_id == user_id)
    return [receiver for receiver in found if channel in (None, receiver.channel)]


async def by_target(connection: AsyncConnection, channel: Channel, target: str) -> list[Receiver]:
    return await _where(connection, receivers.c.route == route_of(channel, target))


async def of_session(connection: AsyncConnection, token_hash: str) -> list[Receiver]:
    owner = select(sessions.c.user_id).where(sessions.c.token_hash == token_hash)
    theirs = await _where(connection, receivers.c.user_id.in_(owner))
    return [receiver for receiver in theirs if receiver.details.get("session") == token_hash]


async def reassign(connection: AsyncConnection, receiver_ids: Collection[str], user_id: str) -> None:
    await connection.execute(update(receivers).where(receivers.c.id.in_(receiver_ids)).values(user_id=user_id))


async def remove(connection: AsyncConnection, unwanted: Collection[Receiver]) -> None:
    if unwanted:
        await connection.execute(delete(receivers).where(receivers.c.id.in_([each.id for each in unwanted])))
    # Whoever reads a former address must not be able to reset the password.
    for user_id in {each.user_id for each in unwanted if each.channel is Channel.MAIL}:
        await credentials.drop_resets(connection, user_id)


async def set_details(connection: AsyncConnection, receiver_id: str, details: Mapping[str, str]) -> None:
    await connection.execute(update(receivers).where(receivers.c.id == receiver_id).values(details=details))


async def set_kinds(
    connection: AsyncConnection, user_id: str, channel: Channel, kinds: Iterable[NotificationKind]
) -> None:
    theirs = (receivers.c.user_id == user_id) & (receivers.c.channel == channel)
    await connection.execute(update(receivers).where(theirs).values(kinds=as_bits(kinds)))


async def record_success(connection: AsyncConnection, receiver_ids: Collection[str], now: datetime) -> None:
    if receiver_ids:
        change = update(receivers).where(receivers.c.id.in_(receiver_ids))
        await connection.execute(change.values(reached_at=now, gone=False))


async def record_failure(
    connection: AsyncConnection, receiver_id: str, failure: Failure, gone: bool, now: datetime
) -> None:
    change = update(receivers).where(receivers.c.id == receiver_id)
    await connection.execute(change.values(failure=failure, failed_at=now, gone=receivers.c.gone | gone))


async def pause_route(connection: AsyncConnection, route: str, until: datetime) -> None:
    await connection.execute(update(receivers).where(receivers.c.route == route).values(resting_until=until))


async def _where(connection: AsyncConnection, condition: ColumnElement[bool]) -> list[Receiver]:
    return list(map(_receiver, await connection.execute(_ALL.where(condition).order_by(receivers.c.created_at))))


def _receiver(row: Row[Any]) -> Receiver:
    return Receiver._make(row)._replace(channel=Channel(row.channel), kinds=from_bits(row.kinds))
