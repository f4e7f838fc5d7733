"""The server's memory after some games have come and gone, and after ten times as many.

Each game has four new guests, whose sockets click through it to its end and then leave. Ten run at a time. The memory
is the resident set of the one process.
"""

import asyncio
import json
import math
import random

import httpx
import psutil
import uvloop

from bench import load
from bench.harness import parser_for, scratch_database, started_table
from bench.pages import open_table
from tests.support.server import Server

AT_ONCE = 10


async def megabytes_after(server: Server, games: range) -> float:
    async def play(number: int) -> None:
        room = await open_table(server.port, await asyncio.to_thread(started_table, api))
        await load.play(room, random.Random(number), math.inf, 0, load.Measurements())
        load.close_all([room])

    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as api:
        await load.map_concurrently(play, games, AT_ONCE)
    await load.until_idle(server.process.pid)
    megabytes = round(psutil.Process(server.process.pid).memory_info().rss / 1e6, 1)
    print(f"{megabytes} MB after {games.stop} games", flush=True)
    return megabytes


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--games", type=int, default=20, help="before the first measure")
    args = parser.parse_args()
    with scratch_database(args.database) as (folder, settings), Server(folder, **settings) as server:
        sizes = [
            uvloop.run(megabytes_after(server, range(step * args.games, (step + 1) * args.games))) for step in range(10)
        ]
    figures = {"first_mb": sizes[0], "last_mb": sizes[-1], "growth_percent": round(100 * (sizes[-1] / sizes[0] - 1), 1)}
    print(json.dumps({"database": args.database, "games": [args.games, 10 * args.games], **figures}))


if __name__ == "__main__":
    main()
