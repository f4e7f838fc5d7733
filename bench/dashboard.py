"""Whether the dashboard and the lobby stay quick as games pile up, and whether the export streams.

Two Postgres databases are filled in bulk, one with a tenth of the other's games, and each gets a server. An admin asks
both for every page in turns, so that machine noise affects both alike. A figure is the median of the rounds, from
sending the request to the last byte, gzip included. The first round only warms up, and is given as `first_ms`. The
inspector opens another full-length game each time, which the server has never replayed. `cpu_ms` is the
mean CPU time that the server and Postgres spend on the larger site's page, which other load changes less.
The pages whose label ends in "own" are requested by the regular, a player who sat in 2% of the games.
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

import asyncpg
import httpx
import psutil

from app.bootstrap import build_context
from app.commands.migrate import migrate
from app.services.admin import cli_accounts, game_search, room_counts
from app.services.runtime.context import AppContext
from app.services.tokens import new_token, token_hash
from app.settings import Settings
from app.web.cookies import SESSION_COOKIE
from bench import dashboard_games, dashboard_statistics, dashboard_tournaments, dashboard_users
from tests.support.postgres import find_postgres, temporary_postgres
from tests.support.server import Server

ADMIN, PASSWORD = "Harbourmaster", "seven blue gondolas"
MAX_MS, MAX_RATIO = 200, 2
# The pages for players have a stricter limit. A regular has ten times the games on the larger site, so theirs may grow.
MAX_CLUB_MS = 100
_BULK_SETTINGS = (
    "SET session_replication_role = replica; SET work_mem = '256MB'; SET maintenance_work_mem = '256MB'; SET jit = off"
)
_PLAIN_INDEXES = "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexdef !~ 'UNIQUE'"


class Filled(NamedTuple):
    # The URLs of each page, by label. A page with several URLs uses the next one in each round.
    paths: dict[str, list[str]]
    log_rows: int
    regulars_token: str


async def play_originals(url: str) -> list[dashboard_games.Original]:
    ctx = build_context(Settings(database_url=url, rate_limits=False))
    try:
        await cli_accounts.create_admin(ctx, ADMIN, PASSWORD)
        return await dashboard_games.play_originals(ctx)
    finally:
        await ctx.close()


@asynccontextmanager
async def bulk_load(connection: "asyncpg.Connection[Any]") -> AsyncIterator[None]:
    """Skips foreign key checks, and builds the plain indexes afterwards. Both would take most of the time."""
    await connection.execute(_BULK_SETTINGS)
    indexes = await connection.fetch(_PLAIN_INDEXES)
    await connection.execute(f"DROP INDEX {', '.join(name for name, _ in indexes)}")
    yield
    await connection.execute(";".join(definition for _, definition in indexes))


async def fill(url: str, originals: list[dashboard_games.Original], count: int) -> Filled:
    ctx = build_context(Settings(database_url=url, rate_limits=False))
    connection = await asyncpg.connect(url)
    try:
        async with bulk_load(connection):
            seeded = await dashboard_games.copy_games(connection, originals, count, ctx.now())
            await dashboard_users.seed(connection)
            await dashboard_statistics.seed(connection)
        tournament_pages = await dashboard_tournaments.seed(ctx, connection, count)
        # Do what autovacuum and the room count job would have done during that year.
        await connection.execute("VACUUM ANALYZE")
        await connection.execute("CHECKPOINT")
        await room_counts.recount(ctx)
        paths = {name: [path] for name, path in await _lists(ctx, seeded)}
        paths["inspector"] = [f"/admin/games/{each}" for each in seeded.long_games[0::2]]
        paths["inspector, all secrets"] = [f"/admin/games/{each}?eyes=all&move=99" for each in seeded.long_games[1::2]]
        paths["rewind"] = [f"/admin/games/{seeded.long_games[0]}/repairs/rewind?to=50"]
        paths |= {name: [path] for name, path in (await dashboard_users.paths(connection)).items()}
        paths |= {name: [path] for name, path in tournament_pages.items()}
        paths |= {name: [path] for name, path in (await dashboard_statistics.paths(connection, seeded)).items()}
        token = new_token()
        await connection.execute("INSERT INTO sessions VALUES ($1, $2, now())", token_hash(token), seeded.regular_id)
        return Filled(paths, await connection.fetchval("SELECT count(*) FROM log"), token)
    finally:
        await connection.close()
        await ctx.close()


async def _lists(ctx: AppContext, seeded: dashboard_games.Seeded) -> list[tuple[str, str]]:
    half_a_year_ago = ctx.now() - timedelta(days=180)
    far_back = (await game_search.page(ctx, game_search.Search(before=half_a_year_ago))).next or ""
    searches = {
        "newest": "",
        "far back": f"cursor={far_back}",
        "oldest": "sort=oldest",
        "by last turn": "sort=active",
        "finished": "status=finished",
        "of a week": f"from={half_a_year_ago:%F}&to={half_a_year_ago + timedelta(days=7):%F}",
        "stalled": "trouble=stalled&sort=idle",
        "set aside, of which none": "trouble=set_aside",
        "rated, of which none": "rated=yes",
        "of a regular": f"player={seeded.regular_id}",
        "by a common name": "q=anna",
        "by a name in 2% of them": f"q={dashboard_games.REGULAR}",
        "by a rare name": f"q={seeded.rare_name}",
        "by one letter": "q=m",
        "by two names": "q=anna+ben",
        "by a room's name": "q=friday+night&sort=active",
        "by id": f"q={seeded.long_games[0]}",
        "by a word that nobody has": "q=xylophone",
    }
    return [
        ("lobby", "/"),
        ("public rooms, API", "/api/v1/rooms"),
        ("all rooms, API", "/api/v1/admin/rooms"),
        ("overview", "/admin"),
        *((f"games, {name}", f"/admin/games?{query}") for name, query in searches.items()),
        ("audit log", "/admin/audit"),
        ("audit log of a game", f"/admin/audit?room={seeded.long_games[0]}"),
        ("audit log of an action", "/admin/audit?action=rewound"),
    ]


def signed_in(server: Server, token: str = "") -> httpx.Client:
    """Without a token, as the admin."""
    client = httpx.Client(base_url=server.url, trust_env=False, timeout=120)
    if not token:
        session = client.post("/api/v1/sessions", json={"name": ADMIN, "password": PASSWORD})
        token = session.raise_for_status().json()["token"]
    client.headers.update({"authorization": f"Bearer {token}", "cookie": f"{SESSION_COOKIE}={token}"})
    return client


def timings(clients: list[httpx.Client], paths: list[list[str]], rounds: int) -> list[list[float]]:
    """Returns each client's response times, in ms."""
    taken: list[list[float]] = [[] for _ in clients]
    for turn in range(rounds + 1):
        for client, own, times in zip(clients, paths, taken, strict=True):
            times.append(1000 * client.get(own[turn % len(own)]).raise_for_status().elapsed.total_seconds())
    return taken


def postmaster_of(url: str) -> psutil.Process:
    async def parent_of_backend() -> psutil.Process:
        connection = await asyncpg.connect(url)
        try:
            return psutil.Process(psutil.Process(connection.get_server_pid()).ppid())
        finally:
            await connection.close()

    return asyncio.run(parent_of_backend())


def cpu_ms(client: httpx.Client, paths: list[str], roots: list[psutil.Process], rounds: int) -> float:
    def spent() -> float:
        seconds = 0.0
        for process in (each for root in roots for each in (root, *root.children(recursive=True))):
            # A process that has ended is counted in its parent's times.
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])
        return seconds

    before = spent()
    for turn in range(rounds):
        client.get(paths[-1 - turn % len(paths)]).raise_for_status()
    return 1000 * (spent() - before) / rounds


def is_missed(name: str, page: dict[str, float]) -> bool:
    if name.startswith(("players", "tournament", "statistics")):
        return page["large_ms"] >= MAX_CLUB_MS
    return page["large_ms"] >= MAX_MS or page["ratio"] > MAX_RATIO


def export(client: httpx.Client, server: Server) -> dict[str, float]:
    process = psutil.Process(server.process.pid)
    memory, started_at, arrivals = [process.memory_info().rss], time.perf_counter(), []
    with client.stream("GET", "/admin/games.csv") as response:
        lines: Iterator[str] = response.raise_for_status().iter_lines()
        for number, _ in enumerate(lines):
            arrivals.append(time.perf_counter() - started_at)
            if number % 1000 == 0:
                memory.append(process.memory_info().rss)
    grown = (max(memory) - memory[0]) / 2**20
    return {
        "rows": len(arrivals) - 1,
        "first_row_ms": round(1000 * arrivals[1]),
        "seconds": round(arrivals[-1], 1),
        "memory_grew_mb": round(grown, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="in the larger database; try 5000")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--only", default="", help="only the pages whose label begins so; try statistics")
    args = parser.parse_args()
    if (programs := find_postgres()) is None:
        raise SystemExit("Postgres is not installed.")
    sizes, pages = (args.games // 10, args.games), {}
    with ExitStack() as stack:
        postgres, folder = (
            stack.enter_context(temporary_postgres(programs, fsync=False)),
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
        )
        first = postgres.new_database()
        migrate(Settings(database_url=first))
        originals = asyncio.run(play_originals(first))
        urls, filled = [first, postgres.new_database(copy_of=first)], []
        for url, size in zip(urls, sizes, strict=True):
            print(f"Filling in {size} games", file=sys.stderr)
            filled.append(asyncio.run(fill(url, originals, size)))
        servers = [stack.enter_context(Server(folder, database_url=url)) for url in urls]
        admins = [stack.enter_context(closing(signed_in(server))) for server in servers]
        regulars = [
            stack.enter_context(closing(signed_in(server, each.regulars_token)))
            for server, each in zip(servers, filled, strict=True)
        ]
        processes = [psutil.Process(servers[1].process.pid), postmaster_of(urls[1])]
        for name in (each for each in filled[0].paths if each.startswith(args.only)):
            clients = regulars if name.endswith(dashboard_statistics.OWN) else admins
            few, many = timings(clients, [each.paths[name] for each in filled], args.rounds)
            small, large = statistics.median(few[1:]), statistics.median(many[1:])
            figures = {
                "small_ms": small,
                "large_ms": large,
                "ratio": large / small,
                "first_ms": many[0],
                "worst_ms": max(many[1:]),
                "cpu_ms": cpu_ms(clients[1], filled[1].paths[name], processes, args.rounds),
            }
            pages[name] = {key: round(value, 2) for key, value in figures.items()}
            print(f"{name:40}{small:7.1f} ms{large:7.1f} ms{large / small:6.2f} x", file=sys.stderr)
        exported = None if args.only else export(admins[1], servers[1])
    missed = [name for name, page in pages.items() if is_missed(name, page)]
    summary = {"games": sizes, "log_rows": [each.log_rows for each in filled], "missed": missed}
    print(json.dumps(summary | {"export": exported, "pages": pages}))


if __name__ == "__main__":
    main()
