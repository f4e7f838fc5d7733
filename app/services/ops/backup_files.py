"""Writing a backup file safely, and deciding which earlier one it may replace."""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from app.storage.ops.backup import BadBackup, is_backup
from app.storage.ops.backup.summary import Summary, read_back, summarize

PARTIAL_SUFFIX = ".partial"


class NotABackup(Exception):
    """The name is taken by something that is no backup."""


class WouldLoseData(Exception):
    """An earlier backup holds what a new one lacks. The message completes a sentence that starts with its name."""


@contextmanager
def new_file(path: Path, replace: bool = False) -> Iterator[IO[bytes]]:
    """Writes a backup atomically, in the main thread. Only its owner can read it.

    It takes its name once it is on disk and has been read back. Unless `replace` is set, it must supersede the backup
    that had the name.
    """
    path = path.resolve()
    if path.exists() and not _is_empty_or_backup(path):
        raise NotABackup
    handle, partial = tempfile.mkstemp(PARTIAL_SUFFIX, f".{path.name}.", path.parent)
    # Treat SIGTERM like Ctrl+C, so that the partial file, which holds secrets, is deleted.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with os.fdopen(handle, "w+b") as file:
            yield file
            file.flush()
            os.fsync(handle)
            file.seek(0)
            summary = read_back(file)
        if not replace and holds_data(path) and (loss := loss_by_replacing(path, summary)):
            raise WouldLoseData(loss)
        Path(partial).replace(path)
        _sync_folder(path.parent)
    finally:
        Path(partial).unlink(missing_ok=True)
        signal.signal(signal.SIGTERM, before)


def holds_data(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def summary_of(path: Path) -> Summary:
    with path.open("rb") as file:
        return summarize(file)


def loss_by_replacing(earlier: Path, new: Summary) -> str | None:
    """Says why the earlier backup should be kept, or returns None if the new one supersedes it."""
    try:
        old = summary_of(earlier)
    except BadBackup:
        return "is a backup that this version cannot read"
    contents = f"users: {len(old.user_ids):,}, rooms: {old.rooms:,}"
    if (old.user_ids and not new.user_ids) or (old.rooms and not new.rooms):
        return f"holds a fuller site ({contents}), while this one has no games"
    if old.user_ids and old.user_ids.isdisjoint(new.user_ids):
        return f"is another site's backup ({contents})"
    return None


def _is_empty_or_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.stat().st_size == 0 or is_backup(file)


def _sync_folder(folder: Path) -> None:
    """Makes the new name durable. Windows and some network file systems cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
