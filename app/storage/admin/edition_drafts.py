"""Drafts of editions."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.editions.drafts import DraftContent
from app.storage.tables.edition_drafts import balance_checks
from app.storage.tables.edition_drafts import edition_drafts as drafts


class Draft(NamedTuple):
    id: str
    name: str
    content: DraftContent
    saved_at: datetime


class DraftSummary(NamedTuple):
    id: str
    name: str
    game: str | None
    saved_at: datetime


def _values(draft: Draft) -> dict[str, object]:
    game, text, is_toml = draft.content
    return {"name": draft.name, "game": game, "content": text, "is_toml": is_toml, "saved_at": draft.saved_at}


async def add(connection: AsyncConnection, draft: Draft) -> None:
    await connection.execute(insert(drafts).values(id=draft.id, **_values(draft)))


async def load(connection: AsyncConnection, draft_id: str, lock: bool = False) -> Draft | None:
    query = select(drafts).where(drafts.c.id == draft_id)
    row = (await connection.execute(query.with_for_update() if lock else query)).first()
    return Draft(row.id, row.name, DraftContent(row.game, row.content, row.is_toml), row.saved_at) if row else None


async def save(connection: AsyncConnection, draft: Draft) -> None:
    """The caller has locked the row."""
    await connection.execute(update(drafts).where(drafts.c.id == draft.id).values(_values(draft)))


async def remove(connection: AsyncConnection, draft_id: str) -> None:
    await connection.execute(delete(balance_checks).where(balance_checks.c.draft_id == draft_id))
    await connection.execute(delete(drafts).where(drafts.c.id == draft_id))


async def count(connection: AsyncConnection) -> int:
    return await connection.scalar(select(func.count()).select_from(drafts)) or 0


async def newest_first(connection: AsyncConnection) -> list[DraftSummary]:
    query = select(drafts.c.id, drafts.c.name, drafts.c.game, drafts.c.saved_at)
    return [DraftSummary(*row) for row in await connection.execute(query.order_by(drafts.c.saved_at.desc()))]
