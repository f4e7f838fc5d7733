"""Durable moves a second through a real server, each pushed as real HTML to four browsers' sockets.

The load comes from this process, which clicks at random on what the pages offer. A move counts once all four
sockets have it. One click is one move here, even where it sails several ships.
"""

import asyncio
import json
import random
import re
import statistics
import time
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from bench.harness import Table, parser_for, percentile, scratch_database, started_table
from tests.support.server import Server

_SEQ = re.compile(rb'name="seq" value="(\d+)"')
_OFFERS = {
    b'id="prompt"': (b"</section>", re.compile(rb'name="move" value="(?!undo)([^"]+)" class="[^"]*"(?! aria-dis)')),
    b'id="voyages"': (b"</svg>", re.compile(rb'data-move="([^"]+)"')),
    b'id="targets"': (b"</svg>", re.compile(rb'data-move="([^"]+)"')),
}
_PICKED_TILE = re.compile(rb'name="tile" value="([^"]+)"')
_SAILS_ON = 0.05


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    push_sizes: list[int] = field(default_factory=list)
    games_finished: int = 0


class Browser:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.seq = 0
        self._regions: dict[bytes, bytes] = {}

    async def catch_up(self, seq: int, sizes: list[int]) -> None:
        while self.seq < seq:
            frame = await self.socket.recv(decode=False)
            if frame.startswith(b'<div id="notice"'):
                raise RuntimeError(f"A move was refused: {frame.decode()}")
            for marker, (closing, _) in _OFFERS.items():
                if (start := frame.find(marker)) >= 0:
                    self._regions[marker] = frame[start : frame.find(closing, start)]
            if pulse := _SEQ.search(frame, max(0, frame.rfind(b'id="pulse"'))):
                self.seq = int(pulse[1])
                sizes.append(len(frame))

    @property
    def to_move(self) -> bool:
        return b"prompt panel mine" in self._regions[b'id="prompt"']

    def click(self, rng: random.Random) -> str:
        buttons, quays, targets = (pattern.findall(self._regions[key]) for key, (_, pattern) in _OFFERS.items())
        actions = [move for move in buttons + targets if move not in (b"pass", b"keep none")]
        move: bytes = rng.choice(quays if quays and rng.random() < _SAILS_ON else actions or buttons or quays)
        if tile := _PICKED_TILE.search(self._regions[b'id="prompt"']):
            move = move.replace(b"*", tile[1])
        return move.decode()


async def open_table(url: str, table: Table) -> list[Browser]:
    browsers = []
    for seat, token in enumerate(table.tokens):
        address = f"{url.replace('http', 'ws')}/rooms/{table.id}/socket?layout=table-{seat}"
        cookie = {"cookie": f"murano_session={token}"}
        browsers.append(Browser(await connect(address, additional_headers=cookie, compression=None, proxy=None)))
        await browsers[-1].catch_up(1, [])
    return browsers


async def play(browsers: list[Browser], rng: random.Random, until: float, pause: float, tally: Tally) -> None:
    await asyncio.sleep(pause * rng.random())
    while time.perf_counter() < until:
        mover = next((browser for browser in browsers if browser.to_move), None)
        if mover is None:
            tally.games_finished += 1
            return
        seq, order = mover.seq, json.dumps({"seq": mover.seq, "move": mover.click(rng)})
        began = time.perf_counter()
        await mover.socket.send(order)
        for browser in browsers:
            await browser.catch_up(seq + 1, tally.push_sizes)
        tally.latencies.append(time.perf_counter() - began)
        if pause:
            await asyncio.sleep(pause)


def cpu_seconds(pid: int) -> float:
    """Of the server's main thread; 0 where the system does not tell."""
    stat = Path(f"/proc/{pid}/schedstat")
    return int(stat.read_text().split()[0]) / 1e9 if stat.exists() else 0


async def measure(server: Server, tables: list[Table], seconds: float, pause: float) -> dict[str, float]:
    rooms, tally = [await open_table(server.url, table) for table in tables], Tally()
    began, cpu_before = time.perf_counter(), cpu_seconds(server.process.pid)
    async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as tasks:
        for number, browsers in enumerate(rooms):
            tasks.create_task(play(browsers, random.Random(number), began + seconds, pause, tally))
    elapsed, cpu = time.perf_counter() - began, cpu_seconds(server.process.pid) - cpu_before
    await asyncio.gather(*(browser.socket.close() for browsers in rooms for browser in browsers))
    moves = len(tally.latencies)
    return {
        "moves_per_second": round(moves / elapsed),
        "moves_a_room": round(moves / len(rooms)),
        "games_finished": tally.games_finished,
        "server_cpu_ms_a_move": round(1000 * cpu / moves, 3),
        "median_ms": round(1000 * statistics.median(tally.latencies), 1),
        "p99_ms": round(1000 * percentile(tally.latencies, 0.99), 1),
        "median_push_bytes": statistics.median(tally.push_sizes),
        "mean_push_bytes": round(statistics.mean(tally.push_sizes)),
    }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=15, help="at most; a room stops when its game ends")
    parser.add_argument("--pause", type=float, default=0, help="seconds between a room's moves")
    given = parser.parse_args()
    with scratch_database(given.database) as (folder, settings), Server(folder, **settings) as server:
        with httpx.Client(base_url=server.url, trust_env=False) as api:
            tables = [started_table(api) for _ in range(given.rooms)]
        figures = uvloop.run(measure(server, tables, given.seconds, given.pause))
    print(json.dumps({"database": given.database, "rooms": given.rooms, **figures}))


if __name__ == "__main__":
    main()
