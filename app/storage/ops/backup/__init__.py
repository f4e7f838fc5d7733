"""Backup and restore of the whole database, in one file format for SQLite and Postgres."""

from app.storage.ops.backup.file_format import BadBackup, is_backup
from app.storage.ops.backup.restorer import DatabaseInUse, load
from app.storage.ops.backup.writer import NothingToBackUp, dump

__all__ = ["BadBackup", "DatabaseInUse", "NothingToBackUp", "dump", "is_backup", "load"]
