"""Backup and restore of the whole database, in one file format for SQLite and Postgres."""

from app.storage.ops.backup.file_format import BadBackup, is_backup
from app.storage.ops.backup.restorer import InUse, load
from app.storage.ops.backup.writer import NoSite, dump

__all__ = ["BadBackup", "InUse", "NoSite", "dump", "is_backup", "load"]
