"""Connecting to SQLite or Postgres."""

import asyncio
import json
import math
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import asyncpg
from sqlalchemy import URL, NullPool, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from app.settings import DEFAULT_POOL_SIZE, Settings
from app.storage import postgres_url
from app.storage.errors import ConstraintViolation, Fault, StorageDown, as_storage_down, translate_errors

__all__ = ["ConstraintViolation", "StorageDown"]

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
# After five runs Postgres may plan a statement once for all values. That plan suits a typical player, and takes ten
# times as long for one with thousands of games.
_PLAN_FOR_EACH_VALUE = "SET plan_cache_mode = force_custom_plan"
SQLITE_LOCK_SECONDS = 3
# A health check's small write may succeed in spite of these faults, so each counts for this long after it was seen.
REMEMBERED_SECONDS = {Fault.FULL: 10, Fault.DAMAGED: math.inf}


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
    _remembered: StorageDown | None = None
    _remembered_until = -math.inf

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Translates the driver's errors, and remembers those that a health check might not meet."""
        try:
            with translate_errors():
                yield
        except StorageDown as error:
            if error.fault in REMEMBERED_SECONDS:
                until = time.monotonic() + REMEMBERED_SECONDS[error.fault]
                if until > self._remembered_until:
                    self._remembered, self._remembered_until = StorageDown(str(error), error.fault), until
            raise

    def require_no_recent_fault(self) -> None:
        if self._remembered is not None and time.monotonic() < self._remembered_until:
            raise StorageDown(str(self._remembered), self._remembered.fault)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """No transaction: each statement sees what is committed when it begins."""
        with self.errors():
            async with self._reader().connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, durable when the block ends."""
        try:
            with self.errors():
                async with self.engine.begin() as connection:
                    yield connection
        except StorageDown as error:
            if error.fault is Fault.READ_ONLY:
                # A connection stays read-only after the file's rights or the primary server have changed.
                await self.engine.dispose()
            raise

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
        self.path, self.location = path, str(path)
        url = URL.create("sqlite+aiosqlite", database=str(path))
        self.engine = create_async_engine(
            url, hide_parameters=True, json_deserializer=json_or_text, connect_args={"timeout": SQLITE_LOCK_SECONDS}
        )
        self._writing = asyncio.Lock()
        self._locked = False
        # The device and inode of the file, once it has been opened.
        self._identity: tuple[int, int] | None = None
        event.listen(self.engine.sync_engine, "do_connect", lambda *_: self._require_same_file())
        event.listen(self.engine.sync_engine, "connect", self._prepare)
        with translate_errors():
            # Owner-only permissions, because the database holds players' secrets.
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        # SQLite has one writer, and a lock queues for it more fairly than its busy time-out does.
        async with self._writing, super().write() as connection:
            self._require_same_file()
            await self._begin(connection)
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

    async def _begin(self, connection: AsyncConnection) -> None:
        # Only the first writer waits for another program's lock, or the waits of all queued writers would add up.
        was_locked = self._locked
        if was_locked:
            await connection.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            with translate_errors():
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._locked = False
        except StorageDown as error:
            self._locked = error.fault is Fault.LOCKED
            raise
        finally:
            if was_locked and not connection.invalidated:
                await connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(1000 * SQLITE_LOCK_SECONDS)}")

    def _require_same_file(self) -> None:
        """Without this check, open connections would commit to a deleted file, and new ones create an empty one."""
        if self._identity is None:
            return
        try:
            status = self.path.stat()
        except FileNotFoundError:
            raise StorageDown(f"{self.path} was moved or deleted", Fault.MISSING) from None
        if (status.st_dev, status.st_ino) != self._identity:
            raise StorageDown(f"{self.path} was replaced by another file", Fault.MISSING)
        if status.st_size == 0:
            raise StorageDown(f"{self.path} was emptied", Fault.DAMAGED)

    def _prepare(self, connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()
        status = self.path.stat()
        self._identity = self._identity or (status.st_dev, status.st_ino)


class Postgres(Database):
    multiprocess = True

    def __init__(self, url: str, pool_size: int = DEFAULT_POOL_SIZE) -> None:
        with translate_errors():
            self._url = postgres_url.parse(url)
        self.location = self._url.location
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=partial(self.connect, custom_plans=True),
            pool_size=pool_size,
            max_overflow=0,
            pool_timeout=STATEMENT_SECONDS,
            hide_parameters=True,
        )
        self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def connect(
        self, no_timeouts: bool = False, custom_plans: bool = False
    ) -> "asyncpg.Connection[asyncpg.Record]":
        try:
            limit = None if no_timeouts else STATEMENT_SECONDS
            connection = await asyncpg.connect(
                self._url.dsn, ssl=self._url.tls, timeout=CONNECT_SECONDS, command_timeout=limit
            )
        except (asyncpg.PostgresError, OverflowError, ValueError) as error:
            # A missing database or a wrong URL is no bug of ours, though SQLAlchemy would class it as one.
            raise as_storage_down(error) from error
        lock, idle = (0, 0) if no_timeouts else (LOCK_SECONDS, IDLE_TRANSACTION_SECONDS)
        seconds = {"statement": limit or 0, "lock": lock, "idle_in_transaction_session": idle}
        commands = [_READ_COMMITTED, *(f"SET {name}_timeout = '{each}s'" for name, each in seconds.items())]
        if custom_plans:
            commands.append(_PLAN_FOR_EACH_VALUE)
        try:
            # Use SET, because a connection pooler may refuse start-up parameters.
            await connection.execute("; ".join(commands), timeout=CONNECT_SECONDS)
            if self._url.schema is not None:
                await connection.execute("SELECT set_config('search_path', quote_ident($1), false)", self._url.schema)
        except BaseException as error:
            connection.terminate()
            if isinstance(error, TimeoutError):
                # A pooler whose connections are all taken accepts a client, and then lets its first statement wait.
                raise StorageDown("it accepts connections, but does not answer", Fault.NO_CONNECTIONS) from error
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
    return Postgres(settings.database_url or "", settings.database_pool_size) if path is None else SQLite(path)


def database_file(settings: Settings) -> Path | None:
    """None if the database is a server."""
    url = settings.database_url
    if url is None:
        return settings.data_dir / "murano.sqlite3"
    return None if settings.uses_postgres else Path(urlsplit(url).path.removeprefix("/"))
