"""Runs the games, injects the faults and collects the outcome."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from app.settings import Settings
from app.storage.database import Database, open_database
from bench.faults import checks
from bench.faults.clients import Network
from bench.faults.injector import FaultInjector
from bench.faults.observations import Observations
from bench.faults.players import Players
from tests.support.postgres import Postgres
from tests.support.server import Server

TIMEOUT_SECONDS = 60


class Outcome(NamedTuple):
    faults: Counter[str]
    observed: Observations
    stored: checks.Stored
    # Each client's room and final `seq`.
    clients: list[tuple[str, int]]
    reconnections: int
    server_errors: list[str]

    def problems(self) -> dict[str, list[str]]:
        return {
            "not_stored_exactly_once": [*checks.stored_exactly_once(self.observed, self.stored)],
            "logs_that_do_not_replay": self.stored.broken_logs,
            "clients_behind": [*checks.behind(self.clients, self.stored.last_seqs)],
            "other_problems": self.observed.anomalies + self.server_errors,
        }


def plan(kills: int, chance: random.Random, on_postgres: bool) -> list[str]:
    of_postgres = ["restart_postgres", "crash_postgres", "cut_listeners"] if on_postgres else []
    faults = ["kill"] * kills + ["stop", *of_postgres, "add_deaf"] * max(1, kills // 20)
    chance.shuffle(faults)
    # End by cutting the listeners, so that only polling can bring the last moves to the other server's clients.
    return ["add_deaf", *faults, *(["cut_listeners"] if on_postgres else [])]


def run(
    postgres: Postgres | None, settings: dict[str, str], folder: Path, kills: int, tables: int, seed: int
) -> Outcome:
    with ExitStack() as stack:
        servers = [
            stack.enter_context(Server(folder, bot_pause_seconds="0.04", **settings))
            for _ in range(2 if postgres else 1)
        ]
        database = open_database(Settings.model_validate(settings))
        return asyncio.run(_run(postgres, database, servers, kills, tables, seed))


async def _run(
    postgres: Postgres | None, database: Database, servers: Sequence[Server], kills: int, tables: int, seed: int
) -> Outcome:
    chance, observed, done = random.Random(seed), Observations(), Counter[str]()
    network = Network([server.port for server in servers], observed, random.Random(seed))
    injector = FaultInjector(postgres, database, servers, chance)
    async with network.http, asyncio.TaskGroup() as tasks:
        players = Players(network, tasks, seed)
        players.running += [tasks.create_task(players.run_table(number)) for number in range(tables)]
        for fault in tqdm(plan(kills, chance, postgres is not None), unit=" faults", disable=None, leave=False):
            if not await _games_advance(observed, tables):
                observed.anomalies.append(f"the games stood still after {done.total()} faults")
                break
            if fault == "add_deaf":
                players.add_deaf(list(observed.highest)[-1])
            else:
                await getattr(injector, fault)()
            done[fault] += 1
        await asyncio.sleep(0.5)
        players.playing = False
        players.resume_reading.set()
        await _settle(database, players, observed)
        for task in players.running:
            task.cancel()
    stored = await checks.read_back(database, observed)
    await database.close()
    clients = [(follower.room_id, follower.seq) for follower in players.followers]
    reconnections = sum(max(0, follower.connections - 1) for follower in players.followers)
    errors = [line for server in servers for line in server.output.splitlines() if " ERROR " in line]
    return Outcome(done, observed, stored, clients, reconnections, errors)


async def _games_advance(observed: Observations, tables: int) -> bool:
    """Waits until every table has moved, so that no fault hits an idle site."""
    before = observed.highest.copy()
    return await _until(lambda: sum(seq > before[room] + 1 for room, seq in observed.highest.items()) >= tables)


async def _until(condition: Callable[[], bool]) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    return condition()


async def _settle(database: Database, players: Players, observed: Observations) -> None:
    """Waits until no request is in flight, no bot is to move and all clients have caught up, or until the timeout."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        quiet = players.is_idle and not await checks.server_is_to_move(database)
        last = await checks.last_seqs(database, {follower.room_id for follower in players.followers})
        if quiet and all(follower.seq == last.get(follower.room_id) for follower in players.followers):
            return
        await asyncio.sleep(0.2)
    observed.anomalies.append("the site did not come to rest")
