"""The settings that restrict who may use the site."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.users import admission

_ROW = select(admission.c.accounts_required, admission.c.invitation_code, admission.c.ticket)


class AccessPolicy(NamedTuple):
    accounts_required: bool = False
    invitation_code: str | None = None
    ticket: str = ""


async def load(connection: AsyncConnection) -> AccessPolicy:
    return AccessPolicy(*(await connection.execute(_ROW)).first() or ())


async def store(database: Database, connection: AsyncConnection, policy: AccessPolicy) -> None:
    upsert = database.insert(admission).on_conflict_do_update(index_elements=["id"], set_=policy._asdict())
    await connection.execute(upsert, {"id": 1, **policy._asdict()})
