"""Allows one server per SQLite file, because a second would never learn of the first one's moves."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from app.settings import Settings
from app.storage.database import database_file


class AlreadyServed(Exception):
    """Holds the path of the SQLite file."""


@contextmanager
def server_lock(settings: Settings) -> Iterator[None]:
    """Holds the server's file lock, which the OS releases if the process dies.

    Other commands run beside a server without it.
    """
    with ExitStack() as stack:
        # A folder that cannot be written is reported by whoever opens the database.
        with suppress(OSError, NotImplementedError):
            if (file := database_file(settings)) is not None:
                path = file.resolve()
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                try:
                    stack.enter_context(FileLock(f"{path}.lock", blocking=False))
                except Timeout:
                    raise AlreadyServed(path) from None
        yield
