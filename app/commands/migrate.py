"""`murano migrate`, which `serve` also runs first."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from app.commands import CommandError
from app.services.errors import Fault, NewerDatabase, StorageDown
from app.services.ops import backup_folder, lifecycle, scheduled_backups
from app.settings import Settings


def migrate(settings: Settings) -> str:
    """Upgrades the schema. Returns the database's location, without any password."""
    with database_errors(settings):
        return asyncio.run(lifecycle.migrate(settings))


def warn_if_empty(settings: Settings) -> None:
    """A lost file or a mistyped folder gives a new site, which its host must not take for the old one."""
    with database_errors(settings):
        if not asyncio.run(scheduled_backups.site_is_empty(settings)):
            return
    backups = backup_folder.newest_first(settings)
    advice = f"run `murano restore {backups[0]}`" if backups else "check the settings, or run `murano restore FILE`"
    print(f"This is a new, empty site. If you expected your games, stop it and {advice}.", flush=True)


@contextmanager
def database_errors(settings: Settings) -> Iterator[None]:
    try:
        yield
    except NewerDatabase as error:
        raise CommandError(f"The database was written by a newer version (schema {error}). Upgrade Murano.") from None
    except StorageDown as error:
        if error.fault is not Fault.UNREACHABLE:
            raise CommandError(error.explanation) from None
        advice = (
            "Check MURANO_DATABASE_URL: its server must be running, and the database must exist and be Murano's own."
            if settings.database_url
            else f"Check that {settings.data_dir} is a folder that you can write, or set MURANO_DATA_DIR."
        )
        raise CommandError(f"Cannot use the database ({error}). {advice}") from None
