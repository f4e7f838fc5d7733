"""The memory of a small site with bots playing: the server and all its child processes, at their peak.

The server is told that it has many cores, so that it starts as many workers as it ever would. People play both games
against `hard` and `expert`, with no pause between the bots' moves, and bots finish a game that its only person has
resigned. The run lasts long enough for the first scheduled backup. The resident sets count shared libraries once for
each process; the proportional sets, which only Linux reports, count them once.
"""

import asyncio
import json
import os
import random
import time
from collections import Counter
from contextlib import suppress
from typing import Any

import httpx
import psutil
import uvloop

from bench.harness import parser_for, scratch_database
from tests.support.server import Server

_POLL_SECONDS = 0.2


async def play(url: str, game: str, resign: bool, rng: random.Random, moves: Counter[str]) -> None:
    async with httpx.AsyncClient(base_url=f"{url}/api/v1", trust_env=False, timeout=60) as api:

        async def post(path: str, **body: object) -> Any:
            return (await api.post(path, json=body or None)).raise_for_status().json()

        api.headers["authorization"] = f"Bearer {(await post('/guests', name='Marietta'))['token']}"
        while True:
            path = f"/rooms/{(await post('/rooms', game=game, seats=4))['id']}"
            for level in ("hard", "expert", "expert"):
                await post(f"{path}/bots", level=level)
            room = await post(f"{path}/start")
            (await api.get(url + path)).raise_for_status()
            if resign:
                await post(f"{path}/resign")
            while not room["finished"]:
                if legal := room["legal_moves"]:
                    move = rng.choice([each for each in legal if not each.startswith("sail")] or legal)
                    await api.post(f"{path}/moves", json={"seq": room["seq"], "move": move})
                else:
                    await asyncio.sleep(_POLL_SECONDS)
                seq, room = room["seq"], (await api.get(path)).raise_for_status().json()
                moves[game] += room["seq"] - seq


async def measure(server: Server, seconds: float) -> dict[str, object]:
    tables = [("murano", False)] * 3 + [("serenissima", False)] * 2 + [("murano", True)]
    moves, samples = Counter[str](), []
    async with asyncio.TaskGroup() as tasks:
        players = [
            tasks.create_task(play(server.url, game, resign, random.Random(seed), moves))
            for seed, (game, resign) in enumerate(tables)
        ]
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            await asyncio.sleep(_POLL_SECONDS)
            samples.append(memory_of(psutil.Process(server.process.pid)))
        for player in players:
            player.cancel()
    peak = max(samples, key=lambda sample: sum(each.rss for each in sample))
    return {
        "moves": moves,
        "peak_resident_mb": round(sum(each.rss for each in peak) / 1e6),
        "peak_proportional_mb": round(sum(getattr(each, "pss", 0) for each in peak) / 1e6),
        "processes_at_peak_mb": [round(each.rss / 1e6) for each in peak],
        "processes_at_end_mb": [round(each.rss / 1e6) for each in samples[-1]],
    }


def memory_of(server: psutil.Process) -> list[Any]:
    found = []
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            # Between fork and exec, a child shows the server's own memory again.
            if process is server or process.cmdline() != server.cmdline():
                found.append(process.memory_full_info())
    return found


def main() -> None:
    parser = parser_for(__doc__)
    parser.set_defaults(database="sqlite")
    parser.add_argument("--cores", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=90)
    args = parser.parse_args()
    with scratch_database(args.database) as (folder, settings):
        (folder / "sitecustomize.py").write_text(f"import os\nos.cpu_count = lambda: {args.cores}\n")
        os.environ["PYTHONPATH"] = os.pathsep.join([str(folder), *filter(None, [os.environ.get("PYTHONPATH")])])
        with Server(folder, bot_pause_seconds="0", **settings) as server:
            figures = uvloop.run(measure(server, args.seconds))
    print(json.dumps({"database": args.database, "cores": args.cores, **figures}))


if __name__ == "__main__":
    main()
