"""The SQLAlchemy table definitions. A change needs a migration, and a test checks that the two agree."""

from importlib import import_module
from pkgutil import iter_modules

from app.storage.tables.base import UTCDateTime, metadata

__all__ = ["UTCDateTime", "metadata"]


# Import every module, so that `metadata` is complete for migrations and backups.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
