"""Connecting to SQLite or Postgres, and telling an outage from a bug."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import asyncpg
from sqlalchemy import URL, NullPool, Table, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from app.settings import Settings

# Services pass it from `Database.read` or `Database.write` to the queries, and need not know SQLAlchemy.
Connection = AsyncConnection

CONNECT_SECONDS = 5
STATEMENT_SECONDS = 15
# Postgres should give up before we do, or a refused move keeps its connection and may be committed much later.
LOCK_SECONDS = 10
# Otherwise a host that vanishes inside a transaction would keep its locks for hours.
IDLE_TRANSACTION_SECONDS = 60
# Our concurrency control relies on READ COMMITTED, whatever the database's default is.
_READ_COMMITTED = "SET default_transaction_isolation = 'read committed'"
# libpq takes these, and hosting providers put them in their URLs; asyncpg would pass them to the server.
_CLIENT_PARAMETERS = ("channel_binding", "connect_timeout", "gssencmode", "keepalives", "pgbouncer", "supa")
# asyncpg raises `InternalClientError` for a connection that Postgres has terminated but not yet closed.
_FAILURES = (
    *(OSError, exc.TimeoutError, sqlite3.Error),
    *(asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError),
)


class StorageDown(Exception):
    """The database is unreachable or failed. If raised by a commit, it is unknown whether that took effect."""


class ConstraintViolation(Exception):
    """A write would break a unique or a foreign key. Its transaction is rolled back."""


@contextmanager
def translate_errors(bugs: tuple[type[Exception], ...] = (exc.ProgrammingError,)) -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError as error:
        raise ConstraintViolation(_first_line(error.orig)) from error
    except bugs:
        raise
    except exc.DBAPIError as error:
        raise StorageDown(_first_line((error.orig and error.orig.__cause__) or error.orig)) from error
    except _FAILURES as error:
        raise StorageDown(_first_line(error)) from error


@contextmanager
def maintenance_errors() -> Iterator[None]:
    """For migrations and backups, where a failed statement is no bug: it means missing privileges or foreign data."""
    try:
        with translate_errors(bugs=()):
            yield
    except ConstraintViolation as error:
        raise StorageDown(str(error)) from error


def _first_line(error: BaseException | None) -> str:
    return str(error).partition("\n")[0] or "no answer in time"


def json_or_text(text: str) -> object:
    """Parses JSON, or returns invalid text unchanged.

    SQLite accepts any text, and one corrupt value must not fail the whole query.
    """
    try:
        return json.loads(text)
    except ValueError:
        return text


class Database:
    engine: AsyncEngine
    # The path or URL for messages, without the password.
    location: str
    # Whether other server processes may be using it too.
    multiprocess: bool

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """No transaction: each statement sees what is committed when it begins."""
        with translate_errors():
            async with self._reader().connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, durable when the block ends."""
        with translate_errors():
            async with self.engine.begin() as connection:
                yield connection

    def maintenance(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction without timeouts that may rebuild tables. On SQLite, the caller must check foreign keys."""
        raise NotImplementedError

    def snapshot(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A consistent snapshot of all tables, without timeouts."""
        raise NotImplementedError

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An insert that has `on_conflict_do_nothing`."""
        raise NotImplementedError

    async def close(self) -> None:
        await self.engine.dispose()

    def _reader(self) -> AsyncEngine:
        return self.engine


class SQLite(Database):
    multiprocess = False

    def __init__(self, path: Path) -> None:
        self.location = str(path)
        url = URL.create("sqlite+aiosqlite", database=str(path))
        self.engine = create_async_engine(url, hide_parameters=True, json_deserializer=json_or_text)
        self._writing = asyncio.Lock()
        event.listen(self.engine.sync_engine, "connect", self._prepare)
        with translate_errors():
            # Owner-only permissions, because the database holds players' secrets.
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        # SQLite has one writer, and a lock queues for it more fairly than its busy time-out does.
        async with self._writing, super().write() as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @asynccontextmanager
    async def maintenance(self) -> AsyncIterator[AsyncConnection]:
        async with self._writing, self.engine.connect() as connection:
            try:
                # Rebuilding a table drops it, which would refuse or delete the rows that refer to it.
                await connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            finally:
                # Discard the connection, so that the pool never hands it out with foreign keys off.
                await connection.invalidate()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        async with self.engine.connect() as connection:
            await connection.exec_driver_sql("BEGIN")
            yield connection

    def insert(self, table: Table) -> sqlite.Insert:
        return sqlite.insert(table)

    @staticmethod
    def _prepare(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()


class Postgres(Database):
    multiprocess = True

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        query = urlencode([pair for pair in parse_qsl(parts.query) if not pair[0].startswith(_CLIENT_PARAMETERS)])
        self._dsn = f"postgresql://{parts.netloc}{parts.path}?{query}"
        self.location = f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self.connect,
            pool_size=10,
            max_overflow=0,
            pool_timeout=STATEMENT_SECONDS,
            hide_parameters=True,
        )
        self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def connect(self, no_timeouts: bool = False) -> "asyncpg.Connection[asyncpg.Record]":
        try:
            limit = None if no_timeouts else STATEMENT_SECONDS
            connection = await asyncpg.connect(self._dsn, timeout=CONNECT_SECONDS, command_timeout=limit)
        except (asyncpg.PostgresError, OverflowError, ValueError) as error:
            # A missing database or a wrong URL is no bug of ours, though SQLAlchemy would class it as one.
            raise StorageDown(_first_line(error)) from error
        lock, idle = (0, 0) if no_timeouts else (LOCK_SECONDS, IDLE_TRANSACTION_SECONDS)
        seconds = {"statement": limit or 0, "lock": lock, "idle_in_transaction_session": idle}
        limits = "; ".join(f"SET {name}_timeout = '{each}s'" for name, each in seconds.items())
        try:
            # Use SET, because a connection pooler may refuse start-up parameters.
            await connection.execute(f"{_READ_COMMITTED}; {limits}", timeout=CONNECT_SECONDS)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def maintenance(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._engine_without_timeouts().begin()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        async with self._engine_without_timeouts().connect() as connection:
            yield await connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)

    def insert(self, table: Table) -> postgresql.Insert:
        return postgresql.insert(table)

    def _reader(self) -> AsyncEngine:
        return self._autocommit

    def _engine_without_timeouts(self) -> AsyncEngine:
        connect = partial(self.connect, no_timeouts=True)
        return create_async_engine(
            "postgresql+asyncpg://", async_creator=connect, poolclass=NullPool, hide_parameters=True
        )


def open_database(settings: Settings) -> Database:
    path = database_file(settings)
    return Postgres(settings.database_url or "") if path is None else SQLite(path)


def database_file(settings: Settings) -> Path | None:
    """None if the database is a server."""
    url = settings.database_url
    if url is None:
        return settings.data_dir / "murano.sqlite3"
    return None if settings.uses_postgres else Path(urlsplit(url).path.removeprefix("/"))
