"""Tells a database's failure from a bug of ours, and names the failure."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

import asyncpg
from sqlalchemy import exc


class Fault(Enum):
    """What is wrong with the database, and what its host can do."""

    LOCKED = "is locked by another program", "Close that program, or end its transaction."
    FULL = "has no disk space left", "Free some space."
    READ_ONLY = (
        "is read-only",
        "Let the server's user write to the file and its folder, or point MURANO_DATABASE_URL at a writable database.",
    )
    DAMAGED = (
        "is damaged",
        "Stop the server, and run `murano restore FILE` with an empty data folder or database. "
        "Without a recent backup, `murano backup --salvage FILE` first saves the sound games of an SQLite file.",
    )
    MISSING = (
        "is missing",
        "Put it back, check MURANO_DATA_DIR or MURANO_DATABASE_URL, or stop the server and run `murano restore FILE`.",
    )
    NO_CONNECTIONS = (
        "has no free connection",
        "Lower MURANO_DATABASE_POOL_SIZE or --workers, or allow more connections.",
    )
    TRANSACTION_POOLER = (
        "is behind a pooler in transaction mode",
        "Point MURANO_DATABASE_URL at the database itself, or at a pooler in session mode.",
    )
    UNREACHABLE = (
        "does not answer",
        "Check that it is running, and that MURANO_DATABASE_URL or MURANO_DATA_DIR is right.",
    )

    def __init__(self, state: str, advice: str) -> None:
        self.state, self.advice = state, advice


class StorageDown(Exception):
    """The database is unreachable or failed. If raised by a commit, it is unknown whether that took effect."""

    def __init__(self, cause: str, fault: Fault = Fault.UNREACHABLE) -> None:
        super().__init__(cause)
        self.fault = fault

    @property
    def explanation(self) -> str:
        """One line for the host: what is wrong, and what to do."""
        return f"The database {self.fault.state} ({self}). {self.fault.advice}"


class ConstraintViolation(Exception):
    """A write would break a unique or a foreign key. Its transaction is rolled back."""


# asyncpg raises `InternalClientError` for a connection that Postgres has terminated but not yet closed.
_FAILURES = (
    *(OSError, exc.DBAPIError, exc.TimeoutError, sqlite3.Error),
    *(asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError),
)
# The driver's errors for a wrong statement or value.
_BUGS = (
    *(asyncpg.DataError, asyncpg.CardinalityViolationError, asyncpg.ProgramLimitExceededError),
    *(asyncpg.IntegrityConstraintViolationError, asyncpg.SyntaxOrAccessError),
    *(sqlite3.DataError, sqlite3.ProgrammingError),
)
# An extended result code is looked up first, and then its primary code, which is the low byte.
_SQLITE_FAULTS = {
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: Fault.FULL,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_READONLY_DBMOVED: Fault.MISSING,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
    sqlite3.SQLITE_IOERR_SHORT_READ: Fault.DAMAGED,
}
_POSTGRES_FAULTS: dict[type[BaseException], Fault] = {
    asyncpg.LockNotAvailableError: Fault.LOCKED,
    asyncpg.DiskFullError: Fault.FULL,
    asyncpg.ReadOnlySQLTransactionError: Fault.READ_ONLY,
    asyncpg.DataCorruptedError: Fault.DAMAGED,
    asyncpg.IndexCorruptedError: Fault.DAMAGED,
    asyncpg.InvalidCatalogNameError: Fault.MISSING,
    asyncpg.TooManyConnectionsError: Fault.NO_CONNECTIONS,
    asyncpg.DuplicatePreparedStatementError: Fault.TRANSACTION_POOLER,
    asyncpg.InvalidSQLStatementNameError: Fault.TRANSACTION_POOLER,
}


@contextmanager
def translate_errors() -> Iterator[None]:
    """Raises `StorageDown` for the database's failures. Our own bugs pass unchanged, to be logged as such."""
    try:
        yield
    except exc.IntegrityError as error:
        raise ConstraintViolation(_first_line(error.orig)) from error
    except _FAILURES as error:
        failure = as_storage_down(error)
        if failure.fault is Fault.UNREACHABLE and isinstance(_driver_error(error), _BUGS):
            raise
        raise failure from error


@contextmanager
def maintenance_errors() -> Iterator[None]:
    """For migrations and backups, where a failed statement is no bug: it means missing privileges or foreign data."""
    try:
        yield
    except _FAILURES as error:
        raise as_storage_down(error) from error


def as_storage_down(error: BaseException) -> StorageDown:
    cause = _driver_error(error)
    return StorageDown(_first_line(cause), _fault_of(cause))


def _driver_error(error: BaseException) -> BaseException:
    if isinstance(error, exc.DBAPIError) and error.orig is not None:
        return error.orig if isinstance(error.orig, sqlite3.Error) else error.orig.__cause__ or error.orig
    return error


def _fault_of(error: BaseException) -> Fault:
    if (code := getattr(error, "sqlite_errorcode", None)) is not None:
        return _SQLITE_FAULTS.get(code) or _SQLITE_FAULTS.get(code & 0xFF, Fault.UNREACHABLE)
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return Fault.FULL
    return _POSTGRES_FAULTS.get(type(error), Fault.UNREACHABLE)


def _first_line(error: BaseException | None) -> str:
    return str(error).partition("\n")[0] or "no answer in time"
