"""Password hashes, and the links that reset them."""

from datetime import datetime

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.tables.users import passwords, resets


async def password_hash(connection: AsyncConnection, user_id: str) -> str | None:
    found: str | None = await connection.scalar(select(passwords.c.hash).where(passwords.c.user_id == user_id))
    return found


async def add_password(connection: AsyncConnection, user_id: str, hashed: str) -> None:
    await connection.execute(insert(passwords), {"user_id": user_id, "hash": hashed})


async def replace_password(connection: AsyncConnection, user_id: str, hashed: str, old: str | None = None) -> bool:
    """Replaces the hash; with `old`, as a compare-and-set. The row lock serialises a racing sign-in and change."""
    change = update(passwords).where(passwords.c.user_id == user_id).values(hash=hashed)
    return bool((await connection.execute(change if old is None else change.where(passwords.c.hash == old))).rowcount)


async def lock_password(connection: AsyncConnection, user_id: str) -> None:
    """Waits for a sign-in that is being committed, so that its session is seen."""
    await connection.execute(select(passwords.c.user_id).where(passwords.c.user_id == user_id).with_for_update())


async def remove_password(connection: AsyncConnection, user_id: str) -> None:
    await connection.execute(delete(passwords).where(passwords.c.user_id == user_id))


async def add_reset(connection: AsyncConnection, user_id: str, token_hash: str, now: datetime, until: datetime) -> None:
    await connection.execute(delete(resets).where(resets.c.user_id == user_id, resets.c.expires_at <= now))
    await connection.execute(insert(resets), {"token_hash": token_hash, "user_id": user_id, "expires_at": until})


async def reset_owner(connection: AsyncConnection, token_hash: str, now: datetime) -> str | None:
    user_id: str | None = await connection.scalar(select(resets.c.user_id).where(_valid(token_hash, now)))
    return user_id


async def use_reset(connection: AsyncConnection, token_hash: str, now: datetime) -> bool:
    return bool((await connection.execute(delete(resets).where(_valid(token_hash, now)))).rowcount)


async def drop_resets(connection: AsyncConnection, user_id: str) -> None:
    await connection.execute(delete(resets).where(resets.c.user_id == user_id))


def _valid(token_hash: str, now: datetime) -> ColumnElement[bool]:
    return (resets.c.token_hash == token_hash) & (resets.c.expires_at > now)
