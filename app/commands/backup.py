"""`murano backup` and `murano restore`. The file `-` is standard output or input."""

import asyncio
import sys
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from pathlib import Path
from typing import IO, TypeVar

from tqdm import tqdm

from app.commands import CommandError
from app.commands.migrate import database_errors
from app.services.ops import backup_files, backups
from app.services.ops.backup_files import NotABackup, WouldLoseData
from app.services.ops.backups import BadBackup, BeyondSalvage, DatabaseInUse, Losses, NothingToBackUp, Progress
from app.settings import Settings

_STREAM = Path("-")

_Result = TypeVar("_Result")


def back_up(settings: Settings, path: Path, replace: bool = False, salvage: bool = False) -> None:
    if path == _STREAM and sys.stdout.isatty():
        raise CommandError("A backup is not for a terminal. Name a file, or redirect the output to one.")
    if salvage and settings.uses_postgres:
        raise CommandError("--salvage reads SQLite files only. For Postgres, restore a backup.")
    losses = None
    try:
        if salvage and not replace and backup_files.holds_data(path):
            raise WouldLoseData("exists, and may hold games that the damaged database has lost")
        with nullcontext(sys.stdout.buffer) if path == _STREAM else backup_files.new_file(path, replace) as target:
            if salvage:
                (location, losses), contents = _copy(backups.back_up_sound_games, settings, target, path)
            else:
                location, contents = _copy(backups.back_up, settings, target, path)
    except NothingToBackUp:
        raise CommandError("There is no site to back up. Check MURANO_DATABASE_URL or MURANO_DATA_DIR.") from None
    except BeyondSalvage:
        raise CommandError("The database is too damaged to save anything. Restore a backup.") from None
    except NotABackup:
        raise CommandError(
            f"{_name(path)} exists and is no backup, so it is left alone. Choose another name."
        ) from None
    except WouldLoseData as loss:
        raise CommandError(f"{_name(path)} {loss}. It is left alone: choose another name, or add --replace.") from None
    except BadBackup as error:
        raise CommandError(f"{_name(path)} could not be read back: it {error}. Nothing was changed.") from None
    except OSError as error:
        raise CommandError(f"{_name(path)} cannot be written: {error.strerror}.") from None
    report = sys.stderr if path == _STREAM else sys.stdout
    print(f"Backed up {location} ({contents}). Keep the file private: it holds the players' secrets.", file=report)
    if losses is not None:
        print(_describe(losses), file=report)


def _describe(losses: Losses) -> str:
    if not (losses.tables or losses.rooms):
        return "Nothing was lost."
    tables = ", ".join(losses.tables) or "none"
    return f"Tables with unreadable rows: {tables}. Incomplete games that were left out: {losses.rooms:,}."


def restore(settings: Settings, path: Path) -> None:
    try:
        with nullcontext(sys.stdin.buffer) if path == _STREAM else path.open("rb") as source:
            location, contents = _copy(backups.restore, settings, source, path)
    except DatabaseInUse as error:
        raise CommandError(f"The database {error}.") from None
    except OSError as error:
        raise CommandError(f"{_name(path)} cannot be read: {error.strerror}.") from None
    print(f"Restored {location} ({contents}).")


def _copy(
    copy: Callable[[Settings, IO[bytes], Progress], Coroutine[None, None, _Result]],
    settings: Settings,
    file: IO[bytes],
    path: Path,
) -> tuple[_Result, str]:
    """Runs a backup or a restore with a progress bar. Returns its result and a summary of the rows."""
    rows: Counter[str] = Counter()
    with tqdm(unit=" rows", disable=None, leave=False) as bar, database_errors(settings):

        def progress(table: str, count: int) -> None:
            rows[table] += count
            bar.update(count)

        try:
            result = asyncio.run(copy(settings, file, progress))
        except BadBackup as error:
            raise CommandError(f"{_name(path)} {error}. Nothing was changed.") from None
    return result, f"users: {rows['users']:,}, rooms: {rows['rooms']:,}, rows in all: {rows.total():,}"


def _name(path: Path) -> str:
    return "The backup" if path == _STREAM else str(path) if str(path).isprintable() else repr(str(path))
