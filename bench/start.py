"""The processor time from `murano serve` to its first answered page, beside that of an earlier release.

Both start in turn on a site that they have served before, with Python's bytecode and the compiled templates in place,
as after any restart. The time is that of the server and its child processes when the home page has arrived.
"""

import json
import os
import statistics
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil

from bench.harness import parser_for, scratch_database
from tests.support.server import Server

ROOT = Path(__file__).parents[1]


def checkout_of(commit: str, folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    return folder


def seconds_to_start(server: Server, language: str) -> float:
    with server, httpx.Client(trust_env=False, verify=False, timeout=60) as client:
        client.get(server.url, headers={"accept-language": language}).raise_for_status()
        process = psutil.Process(server.process.pid)
        return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(recursive=True)])


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--against", default="0be81c3", metavar="COMMIT", help="it runs on today's dependencies")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--language", default="en", help="of the first page")
    args = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(scratch / "bytecode"))
        servers = {}
        for name, source in (("release", checkout_of(args.against, scratch / "release")), ("today", ROOT)):
            folder, settings = stack.enter_context(scratch_database(args.database))
            os.environ["PYTHONPATH"] = str(source)
            servers[name] = Server(folder, **settings)
        rounds = [
            {name: seconds_to_start(server, args.language) for name, server in servers.items()}
            for _ in range(1 + args.rounds)
        ][1:]
    figures = {f"{name}_seconds": round(statistics.median(each[name] for each in rounds), 2) for name in servers}
    ratio = round(statistics.median(each["today"] / each["release"] for each in rounds), 2)
    print(json.dumps({"database": args.database, **figures, "ratio": ratio}))


if __name__ == "__main__":
    main()
