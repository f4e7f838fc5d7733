"""Runs Murano's command line under a memory cap. It notes its peak memory, and a server its longest stall, in a file.

The first argument is that file. `bench.limits` reads it, and zeroes it between measurements.
"""

import asyncio
import mmap
import re
import resource
import struct
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

import psutil

from app import cli

MEMORY_CAP = 1_500_000_000
# The longest stall in processor seconds, the same in real seconds, and the peak resident bytes.
GAUGES = struct.Struct("ddd")
TICK_SECONDS = 0.005


async def watch(gauges: mmap.mmap) -> None:
    process = psutil.Process()
    while True:
        cpu, real = time.process_time(), time.perf_counter()
        await asyncio.sleep(TICK_SECONDS)
        seen = (time.process_time() - cpu, time.perf_counter() - real - TICK_SECONDS, process.memory_info().rss)
        GAUGES.pack_into(gauges, 0, *map(max, seen, GAUGES.unpack(gauges)))


def serve(gauges: mmap.mmap) -> None:
    from app import bootstrap
    from app.services.runtime.context import AppContext

    running = bootstrap.running

    @asynccontextmanager
    async def watched(ctx: AppContext) -> AsyncIterator[None]:
        async with running(ctx):
            watcher = asyncio.create_task(watch(gauges))
            yield
            watcher.cancel()

    with patch.object(bootstrap, "running", watched):
        cli.main()


def run_command(gauges: mmap.mmap) -> None:
    try:
        cli.main()
    finally:
        # `getrusage` would report the peak of the parent process, if that is higher.
        (peak_kb,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
        GAUGES.pack_into(gauges, 0, 0, 0, 1024 * int(peak_kb))


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    with Path(sys.argv.pop(1)).open("r+b") as file:
        (serve if sys.argv[1] == "serve" else run_command)(mmap.mmap(file.fileno(), GAUGES.size))


if __name__ == "__main__":
    main()
