"""Edition files, by their checksums."""

from collections.abc import Iterable

from cachetools import LRUCache
from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.editions.file import EditionFile
from app.storage.tables.editions import edition_files

MAX_CACHED_FILES = 128
# A checksum always names the same content, so an entry is never stale.
_recent: LRUCache[str, EditionFile] = LRUCache(MAX_CACHED_FILES)


async def store(connection: AsyncConnection, file: EditionFile) -> None:
    insert = postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert
    row = {"digest": file.digest, "game": file.game, "edition": file.id, "name": file.name, "content": file.json}
    await connection.execute(insert(edition_files).on_conflict_do_nothing(), row)


async def load(connection: AsyncConnection, digests: Iterable[str | None]) -> dict[str, EditionFile]:
    wanted = {digest for digest in digests if digest}
    found = {digest: _recent[digest] for digest in wanted if digest in _recent}
    if missing := wanted - found.keys():
        rows = await connection.execute(select(edition_files).where(edition_files.c.digest.in_(missing)))
        found |= {row.digest: EditionFile(row.game, row.edition, row.name, row.content) for row in rows}
        _recent.update(found)
    return found
