"""Group commit for moves: those that arrive during one commit share the next."""

import asyncio
from collections.abc import Sequence

from app.storage.database import Database, StorageDown
from app.storage.gameplay import log, postgres_append
from app.storage.gameplay.log import LogAppend

MAX_BATCH_SIZE = 200
MAX_QUEUED = 2000


class LogWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._fast_path = postgres_append.appender_for(database)
        self._waiting: dict[str, tuple[LogAppend, asyncio.Future[bool]]] = {}
        self._flushing: asyncio.Task[None] | None = None

    async def append(self, row: LogAppend) -> bool:
        """Returns True once the row is durable, or False if another row took its `seq`."""
        if len(self._waiting) >= MAX_QUEUED:
            raise StorageDown("too many moves are waiting")
        if row.room_id in self._waiting:
            return False
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting[row.room_id] = (row, outcome)
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await outcome

    async def commit(self, rows: Sequence[LogAppend]) -> set[str]:
        if self._fast_path is not None and all(map(postgres_append.supports, rows)):
            return await self._fast_path.append(rows)
        async with self._database.write() as connection:
            return await log.append(self._database, connection, rows)

    async def drain(self) -> None:
        if self._flushing is not None:
            await self._flushing
        if self._fast_path is not None:
            self._fast_path.close()

    async def _flush(self) -> None:
        while self._waiting:
            batch = [self._waiting.pop(room_id) for room_id in list(self._waiting)[:MAX_BATCH_SIZE]]
            try:
                won = await self.commit([row for row, _ in batch])
            except Exception as error:
                for _, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_exception(error)
            else:
                for row, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_result(row.room_id in won)
