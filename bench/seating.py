"""How long seating a tournament takes, and for how long it holds up the event loop.

Each case runs as on a server, in the worker pool. `seconds` is from asking to the answer, and the first includes the
worker's start. `cpu_seconds` is the same work in this process. A Swiss figure is that of its slowest round.
"""

import argparse
import asyncio
import json
import random
import time
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product

from app.domain.room import User
from app.domain.tournaments import progress
from app.domain.tournaments.tournament import MAX_ROUNDS, Format, Outcome, Participant, Tournament, TournamentStatus
from app.services.runtime.worker_pool import BotWorkerPool, Priority
from app.services.tournaments.scheduler import MAX_SEATING_SECONDS

MAX_SECONDS = 2
_TICK_SECONDS = 0.002


async def measure(pool: BotWorkerPool, tournament: Tournament) -> dict[str, float]:
    rng, worst = random.Random(1), dict.fromkeys(("seconds", "cpu_seconds", "loop_stall_ms"), 0.0)
    while progress.needs_seating(tournament):
        began = time.perf_counter()
        seating = asyncio.ensure_future(
            pool.run(Priority.TURN, progress.next_tables, tournament, True, seconds=MAX_SEATING_SECONDS)
        )
        while not seating.done():
            before = time.perf_counter()
            await asyncio.sleep(_TICK_SECONDS)
            worst["loop_stall_ms"] = max(worst["loop_stall_ms"], 1000 * (time.perf_counter() - before - _TICK_SECONDS))
        worst["seconds"] = max(worst["seconds"], time.perf_counter() - began)
        began = time.process_time()
        progress.next_tables(tournament, True)
        worst["cpu_seconds"] = max(worst["cpu_seconds"], time.process_time() - began)
        tournament = tournament.with_tables(
            table._replace(outcome=Outcome(tuple(rng.sample(range(1, size + 1), size))))
            for table in seating.result()
            if (size := len(table.players))
        )
    return {name: round(value, 2) for name, value in worst.items()}


async def run(fields: list[int], rounds: int) -> None:
    pool, cases = BotWorkerPool(), {}
    blank = Tournament("", "", "", Format.SWISS, 2, rounds, False, User("", ""), datetime.now(UTC), {}, "")
    for form, count, size in product(Format, fields, (2, 3, 4)):
        players = tuple(Participant(number, User(str(number), "")) for number in range(count))
        tournament = replace(blank, format=form, table_size=size, players=players, status=TournamentStatus.PLAYING)
        cases[f"{form}, {count} at tables of {size}"] = await measure(pool, tournament)
    for divisions in (7, 20):
        players = tuple(
            Participant(number, User(str(number), ""), division=1 + number % divisions) for number in range(200)
        )
        tournament = replace(
            blank, format=Format.LEAGUE, table_size=4, players=players, status=TournamentStatus.PLAYING
        )
        # The search runs to its limit for 28 and 29 players with 19 games.
        cases[f"league, 200 in {divisions} divisions"] = await measure(
            pool, replace(tournament, rounds=min(rounds, 19))
        )
    print(json.dumps({"missed": [name for name, each in cases.items() if each["seconds"] >= MAX_SECONDS]} | cases))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[200, 199])
    parser.add_argument("--rounds", type=int, default=MAX_ROUNDS)
    args = parser.parse_args()
    asyncio.run(run(args.players, args.rounds))


if __name__ == "__main__":
    main()
