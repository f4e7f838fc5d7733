"""Bots that go wrong in the way that their level names. As a program, it stands for a server with one stuck."""

import asyncio
import os
import signal
import socket
import sys

from app.services.runtime.worker_pool import BotWorkerPool, Priority

PLANS = {"illegal": ("sail 99 0",), "empty": (), "nonsense": ([], None), "nothing": None}


def think(level, situation, seed):
    match level.split():
        case ["raises"]:
            raise ZeroDivisionError
        case ["exits"]:
            sys.exit(3)
        case ["dies"]:
            os._exit(3)
        case ["interrupted"]:
            signal.raise_signal(signal.SIGINT)
            return (str(os.getpid()),)
        case ["stuck", port]:
            # The other end sees the connection close when this process ends, and only then.
            with socket.create_connection(("127.0.0.1", int(port))) as connection:
                connection.recv(1)
            os._exit(0)
    return PLANS[level]


class Faulty(BotWorkerPool):
    """Whatever level is asked for, the fault that is set answers."""

    def __init__(self, fault):
        super().__init__(think)
        self.fault = fault

    async def think(self, level, situation, seed, priority=Priority.TURN):
        return await super().think(self.fault, situation, seed, priority)


if __name__ == "__main__":
    from tests.support import faulty_bots

    asyncio.run(faulty_bots.Faulty(f"stuck {sys.argv[1]}").think("", None, 0))
