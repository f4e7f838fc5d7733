"""Finds the edition that a command or a program names: by its id, or by the path of its file."""

from os import PathLike
from pathlib import Path

from app.domain.editions.file import EditionFile
from app.domain.editions.problems import EditionReason
from app.domain.editions.reading import MAX_EDITION_BYTES, read_edition, shipped_editions
from app.domain.editions.shapes import folded
from app.domain.errors import Invalid


def load_edition(name: str | PathLike[str]) -> EditionFile:
    """An id goes before a file of the same name."""
    shipped = shipped_editions()
    if isinstance(name, str) and folded(name) in shipped:
        return shipped[folded(name)]
    try:
        with Path(name).open("rb") as file:
            content = file.read(MAX_EDITION_BYTES + 1)
    except (OSError, ValueError):
        raise Invalid(EditionReason.EDITION_UNREADABLE, given=str(name)[-200:], known=", ".join(shipped)) from None
    return read_edition(content)
