import asyncio
from typing import Literal

from alembic import context
from sqlalchemy import Connection

from app.settings import load_settings
from app.storage.database import open_database
from app.storage.tables import UTCDateTime, metadata


def render_item(kind: str, item: object, _: object) -> str | Literal[False]:
    # A migration must not import the application's types, which may change after it.
    return "sa.DateTime(timezone=True)" if kind == "type" and isinstance(item, UTCDateTime) else False


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True, render_item=render_item)
    context.run_migrations()


async def connect_and_run() -> None:
    database = open_database(load_settings())
    try:
        async with database.maintenance() as connection:
            await connection.run_sync(run)
    finally:
        await database.close()


if (given := context.config.attributes.get("connection")) is not None:
    run(given)
else:
    asyncio.run(connect_and_run())
