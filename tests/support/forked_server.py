"""`murano serve` forked from a process that has imported it already, since imports are most of a server's start."""

import multiprocessing
import os
import random
import signal
import subprocess
from functools import partial

from app import bootstrap
from app.cli import main
from app.web.app import DEFERRABLE_ROUTERS
from tests.support.server import Server

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["app.commands.serve", "alembic.command", *DEFERRABLE_ROUTERS, __name__])


class ForkedServer(Server):
    """For a test that only needs a server. One about the program's start, its workers or its exit uses `Server`."""

    # If set, the server draws what `random.Random(seed).choice` would, so a test can play the same game beside it.
    seed = None

    def _launch(self, arguments):
        self._log.touch()
        return _ForkedProcess(arguments, self._environment, self._folder, self._log, self.seed)


class SeededServer(ForkedServer):
    seed = 1


class _ForkedProcess:
    """The part of `subprocess.Popen` that tests use."""

    def __init__(self, *command):
        self._process = _CONTEXT.Process(target=_run, args=command)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("murano serve", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class _SeededDraws(random.Random):
    """`choice` has a generator of its own, so that shuffling the seats or seeding a bot changes no draw of the game."""

    def __init__(self, seed):
        super().__init__(seed)
        self.choice = random.Random(seed).choice


def _run(arguments, environment, folder, log_path, seed):
    if seed is not None:
        bootstrap.build_context = partial(bootstrap.build_context, chance=_SeededDraws(seed))
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    with log_path.open("ab") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    main(arguments)
