"""The folder of scheduled backups: adding one that is known to restore, and deleting old ones."""

import asyncio
import shutil
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from app.services.ops import backup_files, backups
from app.services.ops.backup_files import PARTIAL_SUFFIX
from app.settings import Settings
from app.storage.database import database_file

_NAME = "murano-{:%Y%m%d-%H%M%S}.backup"
_PATTERN = f"murano-{'[0-9]' * 8}-{'[0-9]' * 6}.backup"


def folder_of(settings: Settings) -> Path:
    file = database_file(settings)
    return (settings.backup_dir or (settings.data_dir if file is None else file.parent) / "backups").absolute()


def newest_first(settings: Settings) -> list[Path]:
    return sorted(folder_of(settings).glob(_PATTERN), reverse=True)


def add(settings: Settings, now: datetime) -> Path:
    folder = folder_of(settings)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    _delete_leftovers(folder)
    path = folder / _NAME.format(now)
    with backup_files.new_file(path) as file:
        asyncio.run(backups.back_up(settings, file, lambda *_: None))
        file.seek(0)
        with tempfile.TemporaryDirectory(PARTIAL_SUFFIX, f".{path.name}.", folder) as scratch:
            asyncio.run(backups.restore(Settings(data_dir=Path(scratch)), file, lambda *_: None))
    _delete_superseded(settings, path)
    return path


def _delete_superseded(settings: Settings, new: Path) -> None:
    """Another site's backups neither count nor go. They may be all that is left of a lost database."""
    summary = backup_files.summary_of(new)
    earlier = [path for path in newest_first(settings) if path != new]
    superseded = [path for path in earlier if backup_files.loss_by_replacing(path, summary) is None]
    for path in superseded[settings.backup_keep - 1 :]:
        path.unlink()


def _delete_leftovers(folder: Path) -> None:
    """Deletes what a killed process left behind."""
    for path in folder.glob(f".{_PATTERN}.*{PARTIAL_SUFFIX}"):
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
