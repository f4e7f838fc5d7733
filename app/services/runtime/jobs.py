"""The loop for periodic background jobs."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from app.storage.database import StorageDown


async def run_every(seconds: float, step: Callable[[], Awaitable[object]]) -> NoReturn:
    """Runs `step` for ever. Database outages are ignored here, because `room_sync.run_polling` logs them once."""
    while True:
        with suppress(StorageDown):
            await step()
        await asyncio.sleep(seconds)
