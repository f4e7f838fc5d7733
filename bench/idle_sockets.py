"""Memory for each of 10,000 idle sockets, and how long moves take beside them.

The sockets sit four to a table, each at its own seat of a running game, and send a browser's heartbeat every 15 s. The
memory is all that the server has grown by, so it includes the games and their cached HTML. Meanwhile 50 more rooms move
every half second, for long enough to meet every heartbeat and the server's own pings.
"""

import asyncio
import json
from functools import partial

import psutil
import uvloop

from app.commands.network import allow_many_connections
from bench import load
from bench.harness import Table, parser_for, scratch_database
from bench.load import Player
from bench.pages import open_table
from bench.seed_games import seed_games
from tests.support.server import Server

HEARTBEAT_SECONDS = 15
PLAYING_ROOMS = 50
PAUSE_SECONDS = 0.5
_HEARTBEAT_SLICES = 1000


async def send_heartbeats(players: list[Player]) -> None:
    while True:
        for number in range(_HEARTBEAT_SLICES):
            await asyncio.sleep(HEARTBEAT_SECONDS / _HEARTBEAT_SLICES)
            for player in players[number::_HEARTBEAT_SLICES]:
                player.send(b'{"do":"ping"}')


async def measure(server: Server, playing: list[Table], idle: list[Table], seconds: float) -> dict[str, float]:
    process, opening = psutil.Process(server.process.pid), partial(open_table, server.port)
    rooms = await load.map_concurrently(opening, playing)
    # Warm up first, so that one-time imports and caches are not counted against the sockets.
    await load.measure(process.pid, rooms, seconds=1, pause=0.05, warm_up=0)
    before = process.memory_info().rss
    players = [player for room in await load.map_concurrently(opening, idle) for player in room]
    heartbeats = asyncio.create_task(send_heartbeats(players))
    figures = await load.measure(process.pid, rooms, seconds, PAUSE_SECONDS, warm_up=1)
    grown = process.memory_info().rss - before
    heartbeats.cancel()
    for player in players:
        # This raises if the socket was closed.
        await player.reach(0)
    load.close_all([*rooms, players])
    return {
        "idle_sockets": len(players),
        "kb_a_socket": round(grown / len(players) / 1000, 1),
        **{name: figures[name] for name in ("moves", "median_ms", "p99_ms", "worst_ms")},
    }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--sockets", type=int, default=10_000)
    parser.add_argument("--moves", type=int, default=0, help="that each idle game has behind it; a whole one has 700")
    parser.add_argument("--seconds", type=float, default=30)
    args = parser.parse_args()
    allow_many_connections()
    with scratch_database(args.database) as (folder, settings):
        playing, idle = seed_games(settings, PLAYING_ROOMS), seed_games(settings, args.sockets // 4, args.moves)
        with Server(folder, **settings) as server:
            figures = uvloop.run(measure(server, playing, idle, args.seconds))
    print(json.dumps({"database": args.database, "moves_behind": args.moves, **figures}))


if __name__ == "__main__":
    main()
