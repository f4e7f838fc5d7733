"""Work that every process repeats."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from app.storage.database import StorageDown


async def run_every(seconds: float, step: Callable[[], Awaitable[object]]) -> NoReturn:
    """A step that finds the database away waits for the next in silence, since `upkeep` logs the outage once."""
    while True:
        with suppress(StorageDown):
            await step()
        await asyncio.sleep(seconds)
