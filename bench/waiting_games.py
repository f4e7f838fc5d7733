"""An idle server, and "My games", with 100 games waiting and with 100,000, on Postgres.

One game of four with a deadline in two weeks is started through the services, and Postgres copies its rows. There is
a player for every ten games, so each sits in 40 at either size, and a quarter of those wait for them. For each size a
new server is left alone, and its CPU time is taken, and then its resident memory. After that, pages are asked for one
at a time, each by another player, and timed at the client. `scanned` counts the rows that Postgres read without an
index meanwhile; at the large size, a query that misses its index shows there.
"""

import argparse
import asyncio
import json
import time
from collections.abc import Mapping
from contextlib import suppress

import asyncpg
import httpx
import psutil
from sqlalchemy import Table

from app.services.tokens import new_token, token_hash
from app.storage.tables.gameplay import log
from app.storage.tables.rooms import members, rooms
from app.storage.tables.users import users
from app.web.cookies import SESSION_COOKIE
from bench.harness import percentile, scratch_database
from bench.seed_games import seed_games
from tests.support.server import Server

FEW = 100
_PLAYERS_TIMED = 100
_SETTLE_SECONDS = 5
_BACKENDS = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
_PAGES = {
    "my_games": "/games",
    "count": "/games/waiting",
    "front": "/",
    "filtered_lobby": "/?only=serenissima&pace=live",
    "api_my_rooms": "/api/v1/me/rooms",
    "api_public_rooms": "/api/v1/rooms",
}
_SCANNED = "SELECT sum(seq_tup_read)::bigint FROM pg_stat_user_tables WHERE relname IN ('rooms', 'members', 'users')"


def _id(kind: str, number: str) -> str:
    return f"translate(left(md5('{kind}' || ({number})), 16), '0189', 'wxyz')"


def _copying(table: Table, count: int, where: str, **changed: str) -> str:
    names = ", ".join(f'"{column.name}"' for column in table.c)
    values = ", ".join(changed.get(column.name, f'"{column.name}"') for column in table.c)
    return (
        f"INSERT INTO {table.name} ({names}) SELECT {values} FROM {table.name}, generate_series(1, {count}) n {where}"
    )


async def _copy_the_game(url: str, room_id: str, games: int) -> list[str]:
    """Copies the game in SQL. Returns the session tokens of some of the players."""
    players, room, first = games // 10, _id("room", "n"), f"WHERE room_id = '{room_id}'"
    host, seated = _id("user", f"n % {players} + 1"), _id("user", f"(n + seat) % {players} + 1")
    naming = {"id": _id("user", "n"), "name": "'Player ' || n", "name_key": "'player' || n"}
    created = "created_at - n * interval '100 milliseconds'"
    tokens = [new_token() for _ in range(min(players, _PLAYERS_TIMED))]
    connection = await asyncpg.connect(url)
    for statement in (
        # The copies are valid by construction, and checking their foreign keys would take most of the time.
        "SET session_replication_role = replica",
        _copying(users, players, "WHERE id = (SELECT min(id) FROM users)", **naming),
        _copying(rooms, games - 1, f"WHERE id = '{room_id}'", id=room, host_id=host, created_at=created),
        _copying(members, games - 1, first, room_id=room, user_id=seated),
        _copying(log, games - 1, first, room_id=room),
        "VACUUM ANALYZE",
    ):
        await connection.execute(statement)
    await connection.executemany(
        f"INSERT INTO sessions (token_hash, user_id, created_at) VALUES ($1, {_id('user', '$2::int')}, now())",
        [(token_hash(token), number) for number, token in enumerate(tokens, 1)],
    )
    await connection.close()
    return tokens


def _time_pages(server: Server, tokens: list[str], requests: int) -> dict[str, object]:
    def get(path: str, number: int) -> httpx.Response:
        token = tokens[number % len(tokens)]
        headers = {"cookie": f"{SESSION_COOKIE}={token}", "authorization": f"Bearer {token}"}
        return client.get(path, headers=headers).raise_for_status()

    figures: dict[str, object] = {}
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        figures["games_listed"] = get("/games", 0).text.count('<li id="room-')
        figures["games_waiting"] = len(get("/games/waiting", 0).json())
        for name, path in _PAGES.items():
            times = [1000 * get(path, number).elapsed.total_seconds() for number in range(requests)]
            figures[f"{name}_ms"] = {"p50": round(percentile(times, 0.5), 1), "p95": round(percentile(times, 0.95), 1)}
    return figures


async def _ask(url: str, statement: str) -> list[int]:
    connection = await asyncpg.connect(url)
    rows = await connection.fetch(statement)
    await connection.close()
    return [row[0] for row in rows]


def _cpu_seconds(pids: list[int]) -> float:
    total = 0.0
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            total += sum(psutil.Process(pid).cpu_times()[:2])
    return total


def _idle(server: Server, url: str, seconds: float) -> dict[str, float]:
    """Of one core: the server with its children, and Postgres's processes for its connections."""

    def used() -> tuple[float, float]:
        ours = [server.process.pid, *(child.pid for child in psutil.Process(server.process.pid).children(True))]
        return _cpu_seconds(ours), _cpu_seconds(asyncio.run(_ask(url, _BACKENDS)))

    time.sleep(_SETTLE_SECONDS)
    before = used()
    time.sleep(seconds)
    ours, postgres = (round(100 * (now - then) / seconds, 2) for now, then in zip(used(), before, strict=True))
    return {"server_percent": ours, "postgres_percent": postgres}


def _scanned(url: str) -> int:
    # Postgres publishes a connection's statistics when it closes, so wait for that.
    time.sleep(1)
    return asyncio.run(_ask(url, _SCANNED))[0]


def run(games: int, seconds: float, requests: int) -> Mapping[str, object]:
    with scratch_database("postgres") as (folder, settings):
        url = settings["database_url"]
        tokens = asyncio.run(_copy_the_game(url, seed_games(settings, 1)[0].id, games))
        before = _scanned(url)
        with Server(folder, **settings) as server:
            cpu = _idle(server, url, seconds)
            megabytes = round(psutil.Process(server.process.pid).memory_info().rss / 1e6, 1)
            pages = _time_pages(server, tokens, requests)
        figures = {"games": games, **cpu, "memory_mb": megabytes, **pages, "scanned": _scanned(url) - before}
    print(figures, flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="at least 100")
    parser.add_argument("--seconds", type=float, default=45, help="of idling, at each size")
    parser.add_argument("--requests", type=int, default=100, help="for each page")
    args = parser.parse_args()
    few, many = (run(games, args.seconds, args.requests) for games in (FEW, max(FEW, args.games)))
    print(json.dumps({"few": few, "many": many}))


if __name__ == "__main__":
    main()
