"""The backup file format: gzipped JSON lines. The gzip checksum detects corruption.

    {"murano_backup": 1, "schema": "v1", "created_at": "…"}
    {"table": "users", "columns": ["id", "name"]}
    ["a2b3…", "Ada"]
    {"rows": 1}

A table comes after those that it refers to. The last line counts the rows of all tables.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import IO, NamedTuple

from app.input_limits import BACKUP_LINE, OverLimit

FORMAT = 1
_GZIP = 16 + zlib.MAX_WBITS
_FIRST_BYTES = b'{"murano_backup":'
_UNREADABLE = (gzip.BadGzipFile, EOFError, zlib.error)

_encode = json.JSONEncoder(separators=(",", ":")).encode


class BadBackup(Exception):
    """A backup file cannot be used. The message completes a sentence that starts with the file's name."""


def damaged(cause: str) -> BadBackup:
    return BadBackup(f"is damaged: {cause}")


def over_limit(refusal: OverLimit) -> BadBackup:
    return damaged(f"a line is past a limit. {str(refusal).removesuffix('.')}")


class Section(NamedTuple):
    table: str
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]


def write(file: IO[bytes], schema: str, now: datetime, sections: Iterable[Section]) -> None:
    compressor, rows = zlib.compressobj(5, wbits=_GZIP), 0

    def put(data: bytes) -> None:
        try:
            file.write(data)
        except OSError as error:
            # Convert the OSError, or it would be reported as a database outage.
            raise BadBackup(f"cannot be written: {error.strerror}") from None

    def line(value: object) -> None:
        put(compressor.compress(f"{_encode(value)}\n".encode()))

    line({"murano_backup": FORMAT, "schema": schema, "created_at": now.isoformat()})
    for section in sections:
        line({"table": section.table, "columns": section.columns})
        for row in section.rows:
            line(row)
            rows += 1
    line({"rows": rows})
    put(compressor.flush())


def is_backup(file: IO[bytes]) -> bool:
    try:
        return gzip.GzipFile("", "rb", fileobj=file).read(len(_FIRST_BYTES)) == _FIRST_BYTES
    except _UNREADABLE:
        return False


class BackupReader:
    """Reads a backup as a stream. The file is known to be intact only once `sections` is exhausted."""

    def __init__(self, file: IO[bytes]) -> None:
        self._gzip = gzip.GzipFile("", "rb", fileobj=file)
        self._rows = 0
        self._next: object = None
        try:
            head = self._line()
        except BadBackup:
            head = None
        match head:
            case {"murano_backup": int(number)} if FORMAT < number < 10**6:
                raise BadBackup(f"was written by a newer version (backup format {number}). Upgrade Murano")
            case {"murano_backup": 1, "schema": str(schema)} if schema.isprintable() and len(schema) <= 32:
                self.schema = schema
            case _:
                raise BadBackup("is not a backup as `murano backup` writes it, or its beginning is damaged")

    def sections(self) -> Iterator[Section]:
        """Yields a section for each table. Consume its rows before taking the next section."""
        self._next = self._line()
        while True:
            match self._next:
                case {"table": str(table), "columns": list(columns)} if all(type(name) is str for name in columns):
                    yield Section(table, columns, self._rows_of(len(columns)))
                case {"rows": int(rows)} if rows == self._rows:
                    # Reading to the end checks the checksum.
                    if self._read():
                        raise damaged("something follows its end")
                    return
                case _:
                    raise damaged("rows are missing or out of place")

    def _rows_of(self, width: int) -> Iterator[list[object]]:
        while isinstance(line := self._line(), list) and len(line) == width:
            self._rows += 1
            yield line
        self._next = line

    def _line(self) -> object:
        if not (text := self._read()):
            raise damaged("it ends too early")
        try:
            BACKUP_LINE.check_json(text)
            return json.loads(text.decode())
        except OverLimit as refusal:
            raise over_limit(refusal) from None
        except ValueError:
            raise damaged("a line cannot be read") from None

    def _read(self) -> bytes:
        try:
            return self._gzip.readline(BACKUP_LINE.max_bytes + 1)
        except EOFError:
            raise damaged("it ends too early") from None
        except _UNREADABLE:
            raise damaged("its checksum or compression is wrong") from None
        except OSError as error:
            raise BadBackup(f"cannot be read: {error.strerror}") from None
