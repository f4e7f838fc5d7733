"""Bots and other heavy jobs run in a few processes of their own, never on the event loop."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from enum import IntEnum
from functools import cache, partial
from threading import Thread
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from app import bots
from app.bots.bot import Situation
from app.services.runtime.priority_semaphore import PrioritySemaphore

# Longer than a bot's own time limit, to let a new process start on a busy machine.
TIMEOUT_SECONDS = 10
# Each holds its own bots and their caches, so this bounds the site's memory.
MAX_PROCESSES = 2
_NICENESS = 10
_WATCH_SECONDS = 0.25

Think = Callable[[str, Situation, int], tuple[str, ...]]
_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


class Priority(IntEnum):
    """The order in which waiting jobs get a process. A job that has started is never interrupted."""

    # A person waits for the answer, as for a hint.
    INTERACTIVE = 0
    # A bot's turn in a game with a human.
    TURN = 1
    # The last two take one process at most, so that another is always left for people.
    UNATTENDED_TURN = 2
    # Long work. Submit it in pieces of a few seconds, so that other jobs get in between.
    BACKGROUND = 3


class BotFailed(Exception):
    pass


class BotWorkerPool:
    def __init__(self, think: Think = bots.think) -> None:
        self._think = think
        # Workers inherit this. Without it, numpy's BLAS starts a thread with its own buffers for every core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # One core is left to the server.
        processes = max(1, min(MAX_PROCESSES, (os.cpu_count() or 1) - 1))
        self._free = PrioritySemaphore(processes)
        # Unattended work has one process at most, and never the only one that serves people.
        one_at_a_time = PrioritySemaphore(1)
        self._for_unattended = (one_at_a_time, self._free) if processes > 1 else (one_at_a_time,)
        # anyio's own limit, the number of cores, could put both in one queue again.
        self._all = anyio.CapacityLimiter(processes + 1)

    async def think(
        self, level: str, situation: Situation, seed: int, priority: Priority = Priority.TURN
    ) -> tuple[str, ...]:
        """Returns at least one move, not yet validated."""
        return await self.run(priority, _checked_plan, self._think, level, situation, seed)

    async def run(
        self, priority: Priority, job: Callable[[*_Args], _Result], *args: *_Args, seconds: float | None = None
    ) -> _Result:
        """Calls a module-level function in a worker process. Its arguments and result must be picklable.

        A worker that takes longer than `seconds`, by default `TIMEOUT_SECONDS`, is killed, raising `TimeoutError`.
        """
        async with AsyncExitStack() as held:
            for semaphore in (self._free,) if priority <= Priority.TURN else self._for_unattended:
                await held.enter_async_context(semaphore.hold(priority))
            with anyio.fail_after(seconds or TIMEOUT_SECONDS):
                return await anyio.to_process.run_sync(
                    _run_in_worker, os.getpid(), partial(job, *args), cancellable=True, limiter=self._all
                )


def _run_in_worker(server_pid: int, job: Callable[[], _Result]) -> _Result:
    _init_worker(server_pid)
    return job()


def _checked_plan(think: Think, level: str, situation: Situation, seed: int) -> tuple[str, ...]:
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
