"""Bots think in a few processes of their own, never on the event loop."""

import os
import signal
import time
from collections.abc import Callable
from functools import cache
from threading import Thread

import anyio
import anyio.to_process

from app import bots
from app.bots.bot import Situation

# Longer than a bot's own time limit, to let a new process start on a busy machine.
TIMEOUT_SECONDS = 10
MAX_PROCESSES = 4
_NICENESS = 10
_WATCH_SECONDS = 0.25

Think = Callable[[str, Situation, int], tuple[str, ...]]


class BotFailed(Exception):
    pass


class BotWorkerPool:
    def __init__(self, think: Think = bots.think) -> None:
        self._think = think
        # One core is left to the server.
        processes = max(1, min(MAX_PROCESSES, (os.cpu_count() or 1) - 1))
        self._free = anyio.Semaphore(processes)
        # Games with no human left share a separate process, so that they delay nobody.
        self._free_for_unattended = anyio.Semaphore(1)
        # anyio's own limit, the number of cores, could put both in one queue again.
        self._all = anyio.CapacityLimiter(processes + 1)

    async def think(self, level: str, situation: Situation, seed: int, unattended: bool = False) -> tuple[str, ...]:
        """Returns at least one move, not yet validated. A worker that overruns is killed, raising `TimeoutError`."""
        async with self._free_for_unattended if unattended else self._free:
            with anyio.fail_after(TIMEOUT_SECONDS):
                job = (os.getpid(), self._think, level, situation, seed)
                return await anyio.to_process.run_sync(_think_in_worker, *job, cancellable=True, limiter=self._all)


def _think_in_worker(server_pid: int, think: Think, level: str, situation: Situation, seed: int) -> tuple[str, ...]:
    _init_worker(server_pid)
    try:
        plan = think(level, situation, seed)
    except BaseException as fault:
        # Wrap the exception: it is re-raised in the server, which a `SystemExit` would stop.
        raise BotFailed(repr(fault)) from None
    if not plan or not all(isinstance(move, str) for move in plan):
        raise BotFailed(f"{plan!r:.80} is no plan")
    return plan


@cache
def _init_worker(server_pid: int) -> None:
    # Ctrl+C reaches every process of a terminal, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        # Lower the priority, so that players' moves come first when cores are few.
        os.nice(_NICENESS)
        Thread(target=_exit_with_server, args=(server_pid,), daemon=True).start()


def _exit_with_server(server_pid: int) -> None:
    """Exits when the server dies, because a killed server cannot stop a stuck bot."""
    while os.getppid() == server_pid:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)
