"""Whether the database can take a move."""

from app.storage.database import Database
from app.storage.ops import health


async def check(database: Database) -> None:
    """Raises `StorageDown` unless the database takes writes."""
    database.require_no_recent_fault()
    async with database.write() as connection:
        await connection.run_sync(health.require_writable)
