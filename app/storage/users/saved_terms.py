"""The room settings that a user has saved under a name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.users import saved_terms


class StoredTerms(NamedTuple):
    id: str
    name: str
    choices: Mapping[str, Any]


async def of_user(connection: AsyncConnection, user_id: str) -> list[StoredTerms]:
    query = select(saved_terms).where(saved_terms.c.user_id == user_id).order_by(saved_terms.c.name)
    return [StoredTerms(row.id, row.name, row.choices) for row in await connection.execute(query)]


async def save(database: Database, connection: AsyncConnection, user_id: str, terms: StoredTerms) -> str:
    """Replaces any terms of the same name, which keep their id. Returns the id."""
    insert = database.insert(saved_terms).values(user_id=user_id, **terms._asdict())
    upsert = insert.on_conflict_do_update(index_elements=["user_id", "name"], set_={"choices": insert.excluded.choices})
    terms_id: str = (await connection.execute(upsert.returning(saved_terms.c.id))).scalar_one()
    return terms_id


async def remove(connection: AsyncConnection, user_id: str, terms_id: str) -> None:
    await connection.execute(delete(saved_terms).where(saved_terms.c.user_id == user_id, saved_terms.c.id == terms_id))
