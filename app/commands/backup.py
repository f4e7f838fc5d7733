"""`murano backup` and `murano restore`. The file `-` is standard output or input."""

import asyncio
import os
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from tqdm import tqdm

from app.commands import CommandError
from app.commands.migrate import database_errors
from app.services.ops import backups
from app.services.ops.backups import BadBackup, DatabaseInUse, NothingToBackUp, Progress
from app.settings import Settings

_STREAM = Path("-")

Copy = Callable[[Settings, IO[bytes], Progress], Coroutine[None, None, str]]


def back_up(settings: Settings, path: Path) -> None:
    if path == _STREAM and sys.stdout.isatty():
        raise CommandError("A backup is not for a terminal. Name a file, or redirect the output to one.")
    try:
        with nullcontext(sys.stdout.buffer) if path == _STREAM else _new_file(path) as target:
            location, contents = _copy(backups.back_up, settings, target, path)
    except NothingToBackUp:
        raise CommandError("There is no site to back up. Check MURANO_DATABASE_URL or MURANO_DATA_DIR.") from None
    except OSError as error:
        raise CommandError(f"{_name(path)} cannot be written: {error.strerror}.") from None
    report = sys.stderr if path == _STREAM else sys.stdout
    print(f"Backed up {location} ({contents}). Keep the file private: it holds the players' secrets.", file=report)


def restore(settings: Settings, path: Path) -> None:
    try:
        with nullcontext(sys.stdin.buffer) if path == _STREAM else path.open("rb") as source:
            location, contents = _copy(backups.restore, settings, source, path)
    except DatabaseInUse as error:
        raise CommandError(f"The database {error}.") from None
    except OSError as error:
        raise CommandError(f"{_name(path)} cannot be read: {error.strerror}.") from None
    print(f"Restored {location} ({contents}).")


def _copy(copy: Copy, settings: Settings, file: IO[bytes], path: Path) -> tuple[str, str]:
    """Runs a backup or a restore with a progress bar. Returns the database's location and a summary of the rows."""
    rows: Counter[str] = Counter()
    with tqdm(unit=" rows", disable=None, leave=False) as bar, database_errors(settings):

        def progress(table: str, count: int) -> None:
            rows[table] += count
            bar.update(count)

        try:
            location = asyncio.run(copy(settings, file, progress))
        except BadBackup as error:
            raise CommandError(f"{_name(path)} {error}. Nothing was changed.") from None
    return location, f"users: {rows['users']:,}, rooms: {rows['rooms']:,}, rows in all: {rows.total():,}"


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Writes a file atomically. Only its owner can read it, and it replaces an earlier backup only after fsync."""
    path = path.resolve()
    if path.exists() and not _is_replaceable(path):
        raise CommandError(f"{_name(path)} exists and is no backup, so it is left alone. Choose another name.")
    handle, partial = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    # Treat SIGTERM like Ctrl+C, so that the partial file, which holds secrets, is deleted.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
        signal.signal(signal.SIGTERM, before)


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.stat().st_size == 0 or backups.is_backup(file)


def _name(path: Path) -> str:
    return "The backup" if path == _STREAM else str(path) if str(path).isprintable() else repr(str(path))
