"""Bots think in a few processes of their own, never on the event loop."""

import os
from functools import cache

import anyio
import anyio.to_process

from app import bots
from app.bots.bot import Situation

# Beyond a bot's own clock, with time for a new process to start on a busy machine.
PATIENCE_SECONDS = 10
MOST_PROCESSES = 4
_NICENESS = 10


class Thinkers:
    def __init__(self) -> None:
        # One core is left to the server.
        processes = max(1, min(MOST_PROCESSES, (os.cpu_count() or 1) - 1))
        self._free = anyio.Semaphore(processes)

    async def think(self, level: str, situation: Situation, seed: int) -> tuple[str, ...]:
        """Raises what the bot raises, or `TimeoutError`; a process that overruns is killed."""
        async with self._free:
            with anyio.fail_after(PATIENCE_SECONDS):
                return await anyio.to_process.run_sync(_think, level, situation, seed, cancellable=True)


def _think(level: str, situation: Situation, seed: int) -> tuple[str, ...]:
    _give_way()
    return bots.think(level, situation, seed)


@cache
def _give_way() -> None:
    """People's moves come first when the cores are few."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
