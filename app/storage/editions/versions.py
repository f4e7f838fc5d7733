"""The versions of the editions that admins have added, and their choices for each edition."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.editions.file import EditionFile
from app.storage.database import Database
from app.storage.editions import files
from app.storage.tables.editions import default_editions, edition_files, edition_settings, edition_versions


class Version(NamedTuple):
    id: str
    number: int
    digest: str
    created_at: datetime
    game: str
    name: str


class EditionSettings(NamedTuple):
    """None where no admin has chosen."""

    retired: bool | None = None
    rated: bool | None = None


_VERSIONS = select(edition_versions, edition_files.c.game, edition_files.c.name).join(edition_files)
_other = edition_versions.alias()
_NEWEST = select(func.max(_other.c.version)).where(_other.c.edition == edition_versions.c.edition).scalar_subquery()


async def newest(connection: AsyncConnection) -> list[Version]:
    query = _VERSIONS.where(edition_versions.c.version == _NEWEST).order_by(edition_versions.c.edition)
    return [Version(*row) for row in await connection.execute(query)]


async def of_edition(connection: AsyncConnection, edition_id: str) -> list[Version]:
    """Newest first."""
    query = _VERSIONS.where(edition_versions.c.edition == edition_id).order_by(edition_versions.c.version.desc())
    return [Version(*row) for row in await connection.execute(query)]


async def add(database: Database, connection: AsyncConnection, file: EditionFile, number: int, now: datetime) -> bool:
    """False if another transaction has taken the number."""
    await files.store(connection, file)
    row = {"edition": file.id, "version": number, "digest": file.digest, "created_at": now}
    return bool((await connection.execute(database.insert(edition_versions).on_conflict_do_nothing(), row)).rowcount)


async def settings(connection: AsyncConnection) -> dict[str, EditionSettings]:
    rows = await connection.execute(select(edition_settings))
    return {row.edition: EditionSettings(row.retired, row.rated) for row in rows}


async def change_settings(database: Database, connection: AsyncConnection, edition_id: str, **changes: bool) -> None:
    upsert = database.insert(edition_settings).on_conflict_do_update(index_elements=["edition"], set_=changes)
    await connection.execute(upsert, {"edition": edition_id, **changes})


async def defaults(connection: AsyncConnection) -> dict[str, str]:
    """By game."""
    return {row.game: row.edition for row in await connection.execute(select(default_editions))}


async def set_default(database: Database, connection: AsyncConnection, game: str, edition_id: str) -> None:
    change = {"edition": edition_id}
    upsert = database.insert(default_editions).on_conflict_do_update(index_elements=["game"], set_=change)
    await connection.execute(upsert, {"game": game, **change})
