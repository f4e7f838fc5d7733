"""Blocks, and all that follows from one. The blocked player is never told.

A block stops invitations and challenges, hides chat, keeps the player out of the blocker's rooms and tournaments,
ends follows, and hides the blocker's presence. A mute in a chat does the first two.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, exists, func, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.database import Database
from app.storage.tables.gameplay import mutes
from app.storage.tables.rooms import blocks, invitations
from app.storage.tables.users import follows, users
from app.storage.users.users import COLUMNS, user_of

_UserId = str | ColumnElement[str]


def has_blocked(user_id: _UserId, other_id: _UserId) -> ColumnElement[bool]:
    return exists().where(blocks.c.user_id == user_id, blocks.c.blocked_id == other_id)


async def keeps_out(connection: AsyncConnection, user_id: str, other_ids: Collection[str]) -> bool:
    """Whether the user has blocked any of these, who are one player's devices."""
    return bool(
        await connection.scalar(select(exists().where(blocks.c.user_id == user_id, blocks.c.blocked_id.in_(other_ids))))
    )


async def silenced(connection: AsyncConnection, author_ids: Collection[str]) -> set[tuple[str, str]]:
    """Who wants no word from which of these authors."""
    muted = select(mutes.c.user_id, mutes.c.muted_id).where(mutes.c.muted_id.in_(author_ids))
    blocked = select(blocks.c.user_id, blocks.c.blocked_id).where(blocks.c.blocked_id.in_(author_ids))
    return {(user_id, author_id) for user_id, author_id in await connection.execute(union(muted, blocked))}


async def has_silenced(connection: AsyncConnection, user_id: str, author_id: str) -> bool:
    return (user_id, author_id) in await silenced(connection, [author_id])


async def add(database: Database, connection: AsyncConnection, user_id: str, other_id: str) -> None:
    await connection.execute(
        database.insert(blocks).on_conflict_do_nothing(), {"user_id": user_id, "blocked_id": other_id}
    )
    theirs = (invitations.c.user_id == user_id) & (invitations.c.inviter_id == other_id)
    await connection.execute(update(invitations).where(theirs).values(declined=True))
    await end_follows(connection, user_id)


async def end_follows(connection: AsyncConnection, user_id: str) -> None:
    """Ends the follows between this user and anyone whom they block, or who blocks them."""
    follower, followed = follows.c.user_id, follows.c.followed_id
    own = (follower == user_id) | (followed == user_id)
    await connection.execute(
        delete(follows).where(own, has_blocked(follower, followed) | has_blocked(followed, follower))
    )


async def remove(connection: AsyncConnection, user_id: str, other_id: str) -> None:
    await connection.execute(delete(blocks).where(blocks.c.user_id == user_id, blocks.c.blocked_id == other_id))


async def made_by(connection: AsyncConnection, user_id: str) -> list[User]:
    query = select(*COLUMNS).join(blocks, blocks.c.blocked_id == users.c.id).where(blocks.c.user_id == user_id)
    return [user_of(row) for row in await connection.execute(query.order_by(users.c.name_key))]


async def count(connection: AsyncConnection, user_id: str) -> int:
    return await connection.scalar(select(func.count()).where(blocks.c.user_id == user_id)) or 0
