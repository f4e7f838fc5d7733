"""Keeps compiled templates and catalogues in Jinja's private temporary folder, so that a restart is quick.

There is no build step, and a file is used only for the source that it was compiled from. The disk may be full, or the
folder cleaned away: the server then compiles again.
"""

import hashlib
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile

from babel.messages.mofile import write_mo
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from app.web.i18n.languages import catalogue_file, read_catalogue
from app.web.rendering import jinja_compiler


class _BestEffortCache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def bytecode_cache() -> FileSystemBytecodeCache | None:
    try:
        compiler = f"jinja-{version('jinja2')}-{jinja_compiler.VERSION}"
        return _BestEffortCache(pattern=f"murano-{version('murano-game')}-{compiler}-%s.cache")
    except (OSError, RuntimeError):
        return None


@cache
def compiled_catalogue(language: str) -> bytes:
    """The language's `.mo` file."""
    if (folder := bytecode_cache()) is None:
        return _compile(language)
    path = Path(folder.directory, f"murano-{hashlib.sha256(catalogue_file(language).read_bytes()).hexdigest()}.mo")
    with suppress(OSError):
        return path.read_bytes()
    compiled = _compile(language)
    # Another process must never see half a file.
    with suppress(OSError):
        with NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(compiled)
        Path(file.name).replace(path)
    return compiled


def _compile(language: str) -> bytes:
    compiled = BytesIO()
    write_mo(compiled, read_catalogue(language))
    return compiled.getvalue()
