"""Storing ordinary moves on Postgres in one round trip, where a transaction through the pool takes up to five.

It does what `log.append` does, as one statement a move. The moves of a batch are sent together, and commit together.
"""

import json
from collections.abc import Sequence
from typing import Any

import asyncpg
from sqlalchemy import JSON, Boolean, ClauseElement, bindparam, exists, select, update
from sqlalchemy.sql.compiler import SQLCompiler

from app.storage.database import Database, Postgres
from app.storage.gameplay.log import LogAppend, RoomSummary, log_row, summary_row
from app.storage.notifications import outbox
from app.storage.tables.gameplay import log
from app.storage.tables.rooms import rooms

_SUMMARY = ("summary_seq", "waiting_since", "lease_until", *RoomSummary._fields)


def supports(append: LogAppend) -> bool:
    """Whether the fast path can store this row: its only side effect, if any, must be one notification."""
    return not append.effects or (len(append.effects) == 1 and append.effects[0].write is outbox.enqueue)


class PostgresAppender:
    """Appends on a dedicated connection, so that page requests that fill the pool cannot delay moves."""

    def __init__(self, postgres: Postgres) -> None:
        self._postgres = postgres
        self._connection: asyncpg.Connection[asyncpg.Record] | None = None
        compiled = _statement(postgres).compile(dialect=postgres.engine.dialect)
        assert isinstance(compiled, SQLCompiler)
        self._sql = compiled.string
        self._names = list(compiled.positiontup or ())
        self._defaults = {name: compiled.binds[name].value for name in self._names}
        self._json = {name for name in self._names if isinstance(compiled.binds[name].type, JSON)}

    async def append(self, appends: Sequence[LogAppend]) -> set[str]:
        """Commits the rows, and returns the ids of the rooms whose `seq` was still free."""
        # Sort, so that all processes lock rows in one order and two batches cannot deadlock.
        rows = [self._arguments(each) for each in sorted(appends, key=lambda each: each.room_id)]
        with self._postgres.errors():
            if self._connection is None or self._connection.is_closed():
                self._connection = await self._postgres.connect()
            try:
                return {room_id for (room_id,) in await self._connection.fetchmany(self._sql, rows)}
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        if self._connection is not None:
            self._connection.terminate()

    def _arguments(self, append: LogAppend) -> list[Any]:
        given = self._defaults | {f"log_{name}": value for name, value in log_row(append).items()}
        given["summarised"] = append.summary is not None
        if append.summary is not None:
            given |= {f"rooms_{name}": value for name, value in summary_row(append, append.summary).items()}
        if append.effects:
            given |= outbox.enqueue_parameters(append.effects[0].row)
        for name in self._json:
            if given[name] is not None:
                given[name] = json.dumps(given[name])
        return [given[name] for name in self._names]


def appender_for(database: Database) -> PostgresAppender | None:
    return PostgresAppender(database) if isinstance(database, Postgres) else None


def _statement(postgres: Postgres) -> ClauseElement:
    row = {column.name: bindparam(f"log_{column.name}", type_=column.type) for column in log.c}
    won = postgres.insert(log).values(row).on_conflict_do_nothing().returning(log.c.room_id).cte("won")
    summary = {name: bindparam(f"rooms_{name}", type_=rooms.c[name].type) for name in _SUMMARY}
    its_room = rooms.c.id == select(won.c.room_id).scalar_subquery()
    summarised = update(rooms).values(summary).where(bindparam("summarised", type_=Boolean), its_room)
    # Without a notification event the user parameter is null, so nothing is enqueued.
    enqueued = outbox.enqueue_statement(postgres, exists(won.select()))
    return select(won.c.room_id).add_cte(summarised.cte("summarised"), enqueued.cte("enqueued"))
