"""Addresses that someone has been asked to confirm."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.notifications import address_requests
from app.storage.tables.users import users


class AddressRequest(NamedTuple):
    user_id: str
    name: str
    address: str


async def add(connection: AsyncConnection, user_id: str, address: str, token_hash: str, expires: datetime) -> None:
    row = {"token_hash": token_hash, "user_id": user_id, "address": address, "expires_at": expires}
    await connection.execute(insert(address_requests), row)


async def by_token(connection: AsyncConnection, token_hash: str, now: datetime) -> AddressRequest | None:
    return await _first(connection, address_requests.c.token_hash == token_hash, now)


async def of_user(connection: AsyncConnection, user_id: str, now: datetime) -> AddressRequest | None:
    return await _first(connection, address_requests.c.user_id == user_id, now)


async def withdraw(connection: AsyncConnection, user_id: str, but: str = "") -> None:
    await connection.execute(
        delete(address_requests).where(address_requests.c.user_id == user_id, address_requests.c.address != but)
    )


async def delete_expired(connection: AsyncConnection, now: datetime) -> None:
    await connection.execute(delete(address_requests).where(address_requests.c.expires_at <= now))


async def _first(connection: AsyncConnection, condition: ColumnElement[bool], now: datetime) -> AddressRequest | None:
    query = select(users.c.id, users.c.name, address_requests.c.address).join(address_requests)
    row = (await connection.execute(query.where(condition, address_requests.c.expires_at > now).limit(1))).first()
    return None if row is None else AddressRequest(*row)
