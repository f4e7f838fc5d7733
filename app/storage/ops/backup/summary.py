"""Reads enough of a backup to tell whose it is."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO

from app.storage.ops.backup.file_format import BackupReader, BadBackup


@dataclass
class Summary:
    # User ids are random, so two backups that share one are of the same site.
    user_ids: set[str] = field(default_factory=set)
    rooms: int = 0


def read_back(file: IO[bytes]) -> Summary:
    """Reads the whole file, and raises `BadBackup` unless it is intact."""
    summary = Summary()
    _fill(summary, BackupReader(file), to_the_end=True)
    return summary


def summarize(file: IO[bytes]) -> Summary:
    """Sums up what can be read of a file that may be damaged. Raises `BadBackup` if not even its header can."""
    summary, reader = Summary(), BackupReader(file)
    with suppress(BadBackup):
        _fill(summary, reader, to_the_end=False)
    return summary


def _fill(summary: Summary, reader: BackupReader, to_the_end: bool) -> None:
    for section in reader.sections():
        for row in section.rows:
            if section.table == "users" and "id" in section.columns:
                summary.user_ids.add(str(row[section.columns.index("id")]))
            elif section.table == "rooms":
                summary.rooms += 1
        # Rooms refer to users, and so come after them.
        if section.table == "rooms" and not to_the_end:
            return
