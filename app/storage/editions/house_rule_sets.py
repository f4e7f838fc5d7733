"""The sets of house rules that a host has saved."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.storage.database import Database
from app.storage.tables.editions import house_rule_sets as sets


class RuleSet(NamedTuple):
    game: str
    name: str
    options: Mapping[str, Any]


async def of_user(connection: AsyncConnection, user_id: str) -> list[RuleSet]:
    query = select(sets.c.game, sets.c.name, sets.c.options).where(sets.c.user_id == user_id)
    return [RuleSet(*row) for row in await connection.execute(query.order_by(sets.c.game, sets.c.name))]


async def store(database: Database, connection: AsyncConnection, user_id: str, rule_set: RuleSet) -> None:
    change = {"options": rule_set.options}
    upsert = database.insert(sets).on_conflict_do_update(index_elements=list(sets.primary_key), set_=change)
    await connection.execute(upsert, {"user_id": user_id, **rule_set._asdict()})


async def remove(connection: AsyncConnection, user_id: str, game: str, name: str) -> None:
    await connection.execute(delete(sets).where(sets.c.user_id == user_id, sets.c.game == game, sets.c.name == name))


async def reassign(connection: AsyncConnection, from_id: str, to_id: str) -> None:
    """Where both users have a set of one name, `to_id` keeps their own."""
    own = sets.alias()
    taken = exists().where(own.c.user_id == to_id, own.c.game == sets.c.game, own.c.name == sets.c.name)
    await connection.execute(update(sets).where(sets.c.user_id == from_id, ~taken).values(user_id=to_id))
