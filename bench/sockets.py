"""Durable moves a second through a real server, each pushed as real HTML to four browsers' sockets.

The load comes from this process, which clicks at random on what the pages offer. A move counts once all four
sockets have it. One click is one move here, even where it sails several ships.
"""

import json
from functools import partial

import httpx
import uvloop

from bench import load
from bench.harness import Table, parser_for, scratch_database, started_table
from bench.pages import open_table
from tests.support.server import Server


async def measure(server: Server, tables: list[Table], seconds: float, pause: float) -> dict[str, float]:
    rooms = await load.map_concurrently(partial(open_table, server.port), tables)
    figures = await load.measure(server.process.pid, rooms, seconds, pause, warm_up=seconds / 5)
    load.close_all(rooms)
    return figures


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=12, help="at most; a room stops when its game ends")
    parser.add_argument("--pause", type=float, default=0, help="seconds between a room's moves")
    args = parser.parse_args()
    with scratch_database(args.database) as (folder, settings), Server(folder, **settings) as server:
        with httpx.Client(base_url=server.url, trust_env=False) as api:
            tables = [started_table(api) for _ in range(args.rooms)]
        figures = uvloop.run(measure(server, tables, args.seconds, args.pause))
    print(json.dumps({"database": args.database, "rooms": args.rooms, **figures}))


if __name__ == "__main__":
    main()
