"""The supervisor of `serve --workers`."""

import logging
import os
import signal
from multiprocessing import parent_process
from threading import Thread

from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors.multiprocess import Multiprocess, Process

logger = logging.getLogger(__name__)


def stop_with_supervisor() -> None:
    """Called in a worker. A supervisor that is killed cannot stop its workers, which would keep the port."""

    def watch() -> None:
        if supervisor := parent_process():
            supervisor.join()
            os.kill(os.getpid(), signal.SIGTERM)

    Thread(target=watch, daemon=True).start()


class Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """Replaces the workers that have exited.

        uvicorn also kills one that misses a ping. A worker answers none while it imports, so on a slow or busy host
        none would ever start.
        """
        for index, worker in enumerate(self.processes):
            if worker.exitcode is None or self.should_exit.is_set():
                continue
            if worker.exitcode == STARTUP_FAILURE:
                logger.error("Worker %d could not start, so the server stops.", worker.pid)
                self.should_exit.set()
            else:
                logger.warning("Worker %d exited with status %d, and is replaced.", worker.pid, worker.exitcode)
                self.processes[index] = Process(self.config, self.sockets)
                self.processes[index].start()

    def terminate_all(self) -> None:
        # Close the listeners first. A proxy retries a refused connection, but not one that queues and is then reset.
        for listener in self.sockets:
            listener.close()
        super().terminate_all()
