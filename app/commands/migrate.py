"""`murano migrate`, which `serve` also runs first."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from app.commands import CommandError
from app.services.errors import NewerDatabase, StorageDown
from app.services.ops import lifecycle
from app.settings import Settings


def migrate(settings: Settings) -> str:
    """Upgrades the schema. Returns the database's location, without any password."""
    with database_errors(settings):
        return asyncio.run(lifecycle.migrate(settings))


@contextmanager
def database_errors(settings: Settings) -> Iterator[None]:
    try:
        yield
    except NewerDatabase as error:
        raise CommandError(f"The database was written by a newer version (schema {error}). Upgrade Murano.") from None
    except StorageDown as error:
        advice = (
            "Check MURANO_DATABASE_URL: its server must be running, and the database must exist and be Murano's own."
            if settings.database_url
            else f"Check that {settings.data_dir} is a folder that you can write, or set MURANO_DATA_DIR."
        )
        raise CommandError(f"Cannot use the database ({error}). {advice}") from None
