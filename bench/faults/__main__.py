"""Plays real games on two servers and one Postgres, or on one server and SQLite, while faults are injected.

Random players move by HTTP and over the page's socket, at either server, and retry each move until they learn the
outcome. Between two faults every table must move. The faults come in a seeded order: SIGKILL, and for each 20 of those
one SIGTERM, one restart and one crash of Postgres, one cut of the listening connections, and two clients that never
read. Then the database is replayed, apart from any server, and three things must hold: every move that a client was
answered or shown is stored exactly once; every log replays; every client catches up. The seed fixes the order of
the faults, but not the draws or the timing. SQLite has no faults of its own here: a kill is its crash too.
"""

import json
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from bench.faults.run import run
from bench.harness import parser_for
from tests.support.postgres import find_postgres, temporary_postgres


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--undurable", action="store_true", help="commit without waiting for the disk, which must fail")
    args, started_at = parser.parse_args(), time.monotonic()
    if args.undurable and args.database == "sqlite":
        parser.error("--undurable needs Postgres: SQLite would lose moves only if the power failed.")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres, settings = None, {"data_dir": folder}
        if args.database == "postgres":
            if (programs := find_postgres()) is None:
                sys.exit("Postgres is not installed. Install it, or pass --database sqlite.")
            postgres = stack.enter_context(temporary_postgres(programs))
            settings["database_url"] = postgres.new_database() + ("?synchronous_commit=off" if args.undurable else "")
        outcome = run(postgres, settings, Path(folder), args.kills, args.tables, args.seed)
        problems = outcome.problems()
        if any(problems.values()):
            for log in Path(folder).glob("*.log"):
                print(log.read_text(encoding="utf-8"), file=sys.stderr)
    for found in problems.values():
        print(*(f"{problem}\n" for problem in found[:20]), sep="", end="")
    figures = {
        "database": args.database,
        "faults": outcome.faults,
        "games": len(outcome.stored.last_seqs),
        "games_finished": outcome.stored.finished,
        "moves_stored": len(outcome.stored.moves | outcome.stored.bots_moves),
        "moves_answered_or_shown": len(outcome.observed.answered | outcome.observed.shown),
        "told_to_try_again": outcome.observed.statuses[503],
        "sent_again_and_refused": outcome.observed.statuses[409],
        "clients": len(outcome.clients),
        "reconnections": outcome.reconnections,
        "seconds": round(time.monotonic() - started_at),
    }
    print(json.dumps(figures | {name: len(found) for name, found in problems.items()}))
    sys.exit(any(problems.values()))


if __name__ == "__main__":
    main()
