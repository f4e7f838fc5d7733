"""The schema. A change here needs a migration; a test holds the two equal."""

from importlib import import_module
from pkgutil import iter_modules

from app.storage.tables.base import UTCDateTime, metadata

__all__ = ["UTCDateTime", "metadata"]


# So that `metadata` is whole for migrations and backups, whatever else has been imported.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
