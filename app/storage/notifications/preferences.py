"""When and in which language a user wants notifications."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.notifications import notice_preferences
from app.storage.tables.users import users


class Digest(StrEnum):
    NONE = "none"
    HOURLY = "hourly"
    DAILY = "daily"


class Preferences(NamedTuple):
    """Times of day are minutes after midnight, in the zone."""

    language: str = "en"
    zone: str = "UTC"
    quiet: bool = False
    quiet_from: int = 22 * 60
    quiet_until: int = 8 * 60
    # Whether a turn that would run out in the quiet hours may break them.
    wake: bool = True
    digest: Digest = Digest.NONE
    digest_at: int = 18 * 60


class Recipient(NamedTuple):
    id: str
    name: str
    account: bool
    banned: bool
    preferences: Preferences


_RECIPIENT = (
    select(users.c.name, users.c.account_key, users.c.banned_at)
    .add_columns(*(notice_preferences.c[name] for name in Preferences._fields))
    .select_from(users.join(notice_preferences))
    .where(users.c.id == bindparam("user_id"))
)


async def recipient(connection: AsyncConnection, user_id: str) -> Recipient | None:
    """Returns None for a user who has never set up notifications."""
    row = (await connection.execute(_RECIPIENT, {"user_id": user_id})).first()
    if row is None:
        return None
    chosen = Preferences(*row[3:])._replace(digest=Digest(row.digest))
    return Recipient(user_id, row.name, row.account_key is not None, row.banned_at is not None, chosen)


async def store(database: Database, connection: AsyncConnection, user_id: str, chosen: Preferences) -> None:
    row = database.insert(notice_preferences).values(user_id=user_id, **chosen._asdict())
    await connection.execute(row.on_conflict_do_update(index_elements=["user_id"], set_=chosen._asdict()))


async def create(database: Database, connection: AsyncConnection, user_id: str, first: Preferences) -> None:
    """Does nothing if the user has preferences already."""
    row = database.insert(notice_preferences).values(user_id=user_id, **first._asdict())
    await connection.execute(row.on_conflict_do_nothing())


async def replace_language(connection: AsyncConnection, user_id: str, old: str, new: str) -> None:
    change = update(notice_preferences).where(
        notice_preferences.c.user_id == user_id, notice_preferences.c.language == old
    )
    await connection.execute(change.values(language=new))


async def reassign(connection: AsyncConnection, user_id: str, new_user_id: str) -> None:
    await connection.execute(
        update(notice_preferences).where(notice_preferences.c.user_id == user_id).values(user_id=new_user_id)
    )


async def remove(connection: AsyncConnection, user_id: str) -> None:
    await connection.execute(delete(notice_preferences).where(notice_preferences.c.user_id == user_id))
