"""Alerts: changes to a user's account that they did not ask for."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.users import account_alerts, users
from app.storage.users.name_keys import name_key


class AlertKind(StrEnum):
    # An admin changed the user's name. The value is the former name.
    RENAMED = "renamed"
    # A guest's games moved to this account without the guest's mail address, which is the value.
    ADDRESS = "address"


class Alert(NamedTuple):
    kind: AlertKind
    value: str
    created_at: datetime


_OF_USER = select(account_alerts).where(account_alerts.c.user_id == bindparam("wanted")).order_by(account_alerts.c.kind)


async def add(database: Database, connection: AsyncConnection, user_id: str, alert: Alert) -> None:
    """An unanswered alert of the same kind stays, since its value is the one that the user knows."""
    await connection.execute(
        database.insert(account_alerts).values(user_id=user_id, **alert._asdict()).on_conflict_do_nothing()
    )


async def of_user(connection: AsyncConnection, user_id: str) -> list[Alert]:
    rows = await connection.execute(_OF_USER, {"wanted": user_id})
    return [Alert(AlertKind(row.kind), row.value, row.created_at) for row in rows]


async def remove(connection: AsyncConnection, user_id: str, *kinds: AlertKind) -> None:
    theirs = (account_alerts.c.user_id == user_id) & account_alerts.c.kind.in_(kinds)
    await connection.execute(delete(account_alerts).where(theirs))


async def accounts_formerly_named(connection: AsyncConnection, key: str) -> list[str]:
    """The ids of the accounts that an admin renamed from this name, and that have not yet seen the new one."""
    query = select(account_alerts).join(users).where(account_alerts.c.kind == AlertKind.RENAMED)
    rows = await connection.execute(query.where(users.c.account_key.is_not(None)))
    return [row.user_id for row in rows if name_key(row.value) == key]
