"""Copying a whole site into a file that is the same for SQLite and Postgres, and back."""

from app.storage.ops.backup.file_format import BadBackup, is_backup
from app.storage.ops.backup.restorer import InUse, load
from app.storage.ops.backup.writer import NoSite, dump

__all__ = ["BadBackup", "InUse", "NoSite", "dump", "is_backup", "load"]
