"""A real Postgres in a temporary folder, for tests and benchmarks."""

import asyncio
import os
import random
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import asyncpg

# Postgres refuses to run as root.
OWNER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def free_port() -> int:
    """Below the range that the system hands out, or any other socket could take it before its server listens."""
    for port in random.SystemRandom().sample(range(11_000, 32_000), 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def find_postgres() -> Path | None:
    """The folder with the server's programs. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    if on_path:
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in installed), key=lambda path: float(path.parent.name), default=None)


class Postgres:
    def __init__(self, programs: Path, folder: Path, disk: Path | None = None, fsync: bool = True) -> None:
        self._programs, self._folder, self._data = programs, folder, (disk or folder) / "data"
        self._numbers, self._fsync = count(), fsync
        self.port = free_port()
        if OWNER:
            shutil.chown(folder, OWNER)
        self._run("initdb", "--auth=trust", "--username=murano", "--encoding=UTF8", "--no-locale", "--no-sync")

    def start(self) -> None:
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync={self._fsync}"
        log = self._folder / "log"
        try:
            self._run("pg_ctl", "start", "--wait", "--log", str(log), "--options", options)
        except subprocess.CalledProcessError as error:
            raise RuntimeError(f"Postgres did not start:\n{log.read_text()}") from error

    def stop(self, mode: str = "fast") -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def new_database(self, copy_of: str = "") -> str:
        """Returns its URL. `copy_of` is the URL of a database that nobody is connected to."""
        name, template = f"murano_{next(self._numbers)}", copy_of.rpartition("/")[2] or "template1"

        async def create() -> None:
            connection = await asyncpg.connect(self.url("postgres"))
            await connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            await connection.close()

        # In a thread of its own, since the caller's may be running a loop.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, create()).result()
        return self.url(name)

    def url(self, name: str) -> str:
        return f"postgresql://murano@127.0.0.1:{self.port}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "--pgdata", str(self._data), *arguments]
        subprocess.run(command, check=True, user=OWNER, cwd=self._folder, stdout=subprocess.DEVNULL)


@contextmanager
def temporary_postgres(programs: Path, disk: Path | None = None, fsync: bool = True) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="murano-postgres-") as folder:
        postgres = Postgres(programs, Path(folder), disk, fsync)
        postgres.start()
        try:
            yield postgres
        finally:
            # A last checkpoint would only write what is about to be deleted.
            postgres.stop("immediate")
