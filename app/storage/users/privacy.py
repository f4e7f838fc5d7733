"""Who may see a player's profile: their games, their statistics and whether they are online."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.tables.users import users

# Guests, bots, and banned or deleted accounts have none.
HAS_PROFILE = users.c.account_key.is_not(None) & users.c.banned_at.is_(None)


def visible_to(viewer: User | None) -> ColumnElement[bool]:
    """A condition on `users`, so that lists can filter before they page. A private profile is for its owner alone.

    Admins get no exception here: they moderate from the dashboard.
    """
    return HAS_PROFILE & (~users.c.private if viewer is None else ~users.c.private | (users.c.id == viewer.id))


async def is_visible_to(connection: AsyncConnection, viewer: User | None, user_id: str) -> bool:
    return await connection.scalar(select(users.c.id).where(users.c.id == user_id, visible_to(viewer))) is not None
