"""How long a human's move takes while other rooms keep the `hard` bot thinking, or reviews run, without a break.

The bots' opponents answer at once, and the pause between a bot's moves is off. The moves that are timed are clicks
in a room of four humans, each counted once all four sockets have it. A game that ends is replaced.
"""

import asyncio
import json
import random
import re
import statistics
import time
from collections import Counter
from typing import Any

import httpx
import uvloop
from websockets.asyncio.client import connect

from app.commands.simulate import build_series
from app.services.bots.simulation import play_game
from app.services.gameplay.records import file_of
from bench.bots import SEED
from bench.harness import parser_for, percentile, scratch_database, started_table
from bench.load import Measurements, close_all, play
from bench.pages import open_table
from tests.support.server import Server


async def oppose_hard(url: str, rng: random.Random, warm: asyncio.Event, turns: Counter[str]) -> None:
    async with httpx.AsyncClient(base_url=f"{url}/api/v1", trust_env=False, timeout=60) as api:

        async def post(path: str, **body: object) -> Any:
            return (await api.post(path, json=body or None)).raise_for_status().json()

        bearer = {"authorization": f"Bearer {(await post('/guests', name='Marietta'))['token']}"}
        api.headers.update(bearer)
        while True:
            path = f"/rooms/{(await post('/rooms', game='murano', seats=2))['id']}"
            await post(f"{path}/bots", level="hard")
            room = await post(f"{path}/start")
            address = f"{url.replace('http', 'ws')}/api/v1{path}/live"
            async with connect(address, additional_headers=bearer, proxy=None, max_queue=None) as socket:
                while not room["finished"]:
                    if moves := room["legal_moves"]:
                        move = rng.choice([each for each in moves if not each.startswith("sail")] or moves)
                        room = await post(f"{path}/moves", seq=room["seq"], move=move)
                    elif (pushed := json.loads(await socket.recv()).get("room")) and pushed["seq"] > room["seq"]:
                        room = pushed
                        if room["legal_moves"]:
                            turns["hard"] += 1
                            warm.set()


async def ask_for_reviews(url: str, record: str, warm: asyncio.Event, turns: Counter[str]) -> None:
    """Uploads the record again and again, and polls each review as its page does."""
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as site:
        while True:
            uploaded = await site.post("/records", files={"record": record}, headers={"origin": url})
            path, done = uploaded.headers["location"].removesuffix("/0") + "/review", 0
            while done < 100:
                await asyncio.sleep(1)
                poll = (await site.get(path, headers={"hx-request": "true"})).raise_for_status()
                shown = re.search(r'<progress [^>]*value="(\d+)"', poll.text)
                before, done = done, int(shown[1]) if shown else 100
                turns["percent reviewed"] += done - before
                if done:
                    warm.set()


async def measure(server: Server, games: int, reviews: int, seconds: float, pause: float) -> dict[str, float]:
    measurements, turns, rng = Measurements(), Counter[str](), random.Random(0)
    warm = [asyncio.Event() for _ in range(games)]
    async with asyncio.timeout(seconds + 120), asyncio.TaskGroup() as tasks:
        load = [tasks.create_task(oppose_hard(server.url, random.Random(n), warm[n], turns)) for n in range(games)]
        if reviews:
            game = play_game(build_series("murano", None, "normal,normal,easy,easy", 1, SEED, "{}"), 1)
            record, reviewing = file_of(game.record).model_dump_json(), asyncio.Event()
            load += [tasks.create_task(ask_for_reviews(server.url, record, reviewing, turns)) for _ in range(reviews)]
            warm.append(reviewing)
        for each in warm:
            await each.wait()
        turns.clear()
        until = time.perf_counter() + seconds
        with httpx.Client(base_url=server.url, trust_env=False) as api:
            while time.perf_counter() < until:
                browsers = await open_table(server.port, await asyncio.to_thread(started_table, api))
                await play(browsers, rng, until, pause, measurements)
                close_all([browsers])
        for task in load:
            task.cancel()
    return {
        "bot_turns_per_second": round(turns["hard"] / seconds, 1),
        "reviews_done": turns["percent reviewed"] / 100,
        "moves": len(measurements.latencies),
        "median_ms": round(1000 * statistics.median(measurements.latencies), 1),
        "p95_ms": round(1000 * percentile(measurements.latencies, 0.95), 1),
        "worst_ms": round(1000 * max(measurements.latencies), 1),
    }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--games", type=int, default=10, help="against the hard bot")
    parser.add_argument("--reviews", type=int, default=0, help="of four-player games, that are waiting at any time")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--pause", type=float, default=0.05, help="seconds between the moves that are timed")
    args = parser.parse_args()
    with (
        scratch_database(args.database) as (folder, settings),
        Server(folder, bot_pause_seconds="0", **settings) as server,
    ):
        figures = uvloop.run(measure(server, args.games, args.reviews, args.seconds, args.pause))
    print(json.dumps({"database": args.database, "games": args.games, "reviews": args.reviews, **figures}))


if __name__ == "__main__":
    main()
