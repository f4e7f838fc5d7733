"""Murano against boardgame.io, in turn, one process each, on one Postgres with `fsync` on.

This process is the load, the same for both: four sockets a room, and a move counts once all four have it. Murano plays
real games and pushes the browsers' HTML. The peer adds 1 to a number in a state of Murano's size, in production mode
and without undo. It sends a move out before storing it, so its commit is not part of its latency; Murano's is.

Each round measures moves a second in 50 new rooms that never pause, on Murano, on the peer with bgio-postgres and on
the peer in memory. Then it measures the 99th percentile in 250 rooms with 2 s between moves, on the first two. Each
measure follows a warm-up, and the order turns round from one round to the next. The last line gives the medians.
"""

import argparse
import json
import statistics
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import asyncpg
import httpx
import uvloop

from bench import harness, load, pages
from bench.harness import Table
from bench.load import Room
from bench.versus import peer
from tests.support.postgres import find_postgres, temporary_postgres
from tests.support.server import Server

PAUSE_SECONDS = 2

Figures = dict[str, float]


class Contender(NamedTuple):
    name: str
    port: int
    pid: int
    database_url: str | None
    started_table: Callable[[httpx.Client], Table]
    open_table: Callable[[int, Table], Awaitable[Room]]

    def tables(self, count: int) -> list[Table]:
        with httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=60) as api:
            return [self.started_table(api) for _ in range(count)]

    async def measure(self, tables: list[Table], seconds: float, pause: float) -> Figures:
        rooms = await load.map_concurrently(partial(self.open_table, self.port), tables)
        figures = await load.measure(self.pid, rooms, seconds, pause, warm_up=seconds / 4)
        load.close_all(rooms)
        await self._settle()
        return figures

    async def _settle(self) -> None:
        """Waits for the server to idle and flushes Postgres, so that neither disturbs the next measurement."""
        await load.until_idle(self.pid)
        if self.database_url is not None:
            connection = await asyncpg.connect(self.database_url)
            if [await connection.fetchval(f"SHOW {name}") for name in ("fsync", "synchronous_commit")] != ["on", "on"]:
                raise SystemExit("This Postgres does not make commits durable.")
            await connection.execute("VACUUM ANALYZE")
            await connection.execute("CHECKPOINT")
            await connection.close()


@contextmanager
def contenders() -> Iterator[list[Contender]]:
    programs = find_postgres()
    if programs is None:
        raise SystemExit("Postgres is not installed.")
    peer.install()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(temporary_postgres(programs))
        our_url = postgres.new_database()
        ours = stack.enter_context(Server(folder, database_url=our_url))
        found = [Contender("ours", ours.port, ours.process.pid, our_url, harness.started_table, pages.open_table)]
        for name, url in (("peer", postgres.new_database()), ("peer_in_memory", None)):
            port, pid = stack.enter_context(peer.running(folder, url))
            found.append(Contender(name, port, pid, url, peer.started_table, peer.open_table))
        yield found


def compare(everyone: list[Contender], args: argparse.Namespace) -> dict[str, object]:
    runs: defaultdict[tuple[str, str], list[Figures]] = defaultdict(list)

    def run(kind: str, each: Contender, tables: list[Table], seconds: float, pause: float) -> None:
        figures = uvloop.run(each.measure(tables, seconds, pause))
        runs[kind, each.name].append(figures)
        print(f"{kind}, {each.name}: {json.dumps(figures)}", flush=True)

    def medians(kind: str, figure: str) -> Figures:
        return {name: statistics.median(run[figure] for run in runs[of, name]) for of, name in runs if of == kind}

    paced = {each.name: each.tables(args.paced_rooms) for each in everyone if each.database_url}
    for number in range(args.rounds):
        order = everyone[::-1] if number % 2 else everyone
        for each in order:
            run("flat out", each, each.tables(args.rooms), args.seconds, 0)
        for each in order:
            if each.name in paced:
                run("paced", each, paced[each.name], 2 * args.seconds, PAUSE_SECONDS)
    speed, p99 = medians("flat out", "moves_per_second"), medians("paced", "p99_ms")
    return {
        **speed,
        "ratio": round(speed["ours"] / speed["peer"], 2),
        "ratio_in_memory": round(speed["ours"] / speed["peer_in_memory"], 2),
        "p99_ms": p99,
        "p99_ratio": round(p99["ours"] / p99["peer"], 3),
        "median_ms": medians("paced", "median_ms"),
        **{name: medians("flat out", name) for name in ("server_cpu_ms_a_move", "load_cpu_ms_a_move")},
        "peer_state_bytes": len(peer.murano_state()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=9, help="of a run without pauses; one with them takes twice")
    parser.add_argument("--rooms", type=int, default=50, help="that never pause")
    parser.add_argument("--paced-rooms", type=int, default=250, help=f"that pause for {PAUSE_SECONDS} s")
    args = parser.parse_args()
    with contenders() as everyone:
        print(json.dumps(compare(everyone, args)))


if __name__ == "__main__":
    main()
