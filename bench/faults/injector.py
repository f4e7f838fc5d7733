"""Injects faults into the servers, and into their Postgres if they have one."""

import asyncio
import random
from collections.abc import Sequence

from app.storage.database import Database
from tests.support.postgres import Postgres
from tests.support.server import Server

# `pg_stat_activity` shows each connection's last statement, and only the pub/sub connections run these.
_CUT_LISTENERS = """
    SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND query ~ 'LISTEN|pg_notify'
"""


class FaultInjector:
    def __init__(
        self, postgres: Postgres | None, database: Database, servers: Sequence[Server], chance: random.Random
    ) -> None:
        self._postgres, self._database, self._servers, self._chance = postgres, database, servers, chance

    async def kill(self) -> None:
        """Restarts a random server with SIGKILL."""
        server = self._chance.choice(self._servers)
        server.kill()
        await asyncio.to_thread(server.start)

    async def stop(self) -> None:
        """Restarts a random server with SIGTERM, as an upgrade does."""
        server = self._chance.choice(self._servers)
        await asyncio.to_thread(server.stop)
        await asyncio.to_thread(server.start)

    async def restart_postgres(self, mode: str = "fast") -> None:
        assert self._postgres is not None
        await asyncio.to_thread(self._postgres.stop, mode)
        await self._database.engine.dispose()
        await asyncio.sleep(self._chance.uniform(0, 1))
        await asyncio.to_thread(self._postgres.start)

    async def crash_postgres(self) -> None:
        """Stops Postgres without a checkpoint, so that it must recover from its write-ahead log."""
        await self.restart_postgres("immediate")

    async def cut_listeners(self) -> None:
        async with self._database.read() as connection:
            # The servers may not be listening again yet after the previous fault.
            while not (await connection.exec_driver_sql(_CUT_LISTENERS)).scalar():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
