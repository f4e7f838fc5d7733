"""What large input and load cost: each at its usual size and at ten times that, and the refusals past the limits.

One server runs under a cap of 1.5 GB on its address space. A timer in it ticks every 5 ms. A stall is the longest gap
between two ticks: `stall_ms` in the server's processor time, which other programs on the machine do not lengthen, and
`real_stall_ms` on the clock. `cpu_ms` is the server's processor time, less what it would have used if idle. `peak_mb`
is the most that its resident memory grew, as sampled at each tick. A command's figures include its start-up.
It runs only on Linux.
"""

import asyncio
import json
import mmap
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import httpx
import psutil

from app.bootstrap import build_context
from app.commands.migrate import migrate
from app.commands.network import allow_many_connections
from app.domain.catalogue import format_of
from app.domain.editions.reading import check_edition
from app.services.admin import cli_accounts
from app.services.tokens import new_token
from app.services.users import guests
from app.settings import Settings
from app.storage.gameplay import chat
from bench.harness import parser_for, scratch_database
from bench.limits_server import GAUGES
from bench.load import Player
from tests.support import oversized
from tests.support.long_games import lengthen, long_record
from tests.support.server import Server, clean_environment
from tests.support.sites import started_room

SPECTATORS, LOG_ROWS, MESSAGES, UPLOADED_MOVES = (50, 500), (800, 8000), (100, 1000), (1000, 10_000)
ISLANDS = (6, 9)
STEPS = 40
_PASSWORD = "a benchmark's own password"
_FRAGMENT = {"hx-request": "true"}

Figures = dict[str, float]


class Scene:
    """The rooms, by their path, and the users that the measurements need."""

    async def fill(self, settings: Settings) -> None:
        ctx = build_context(settings)
        try:
            await cli_accounts.create_admin(ctx, "Inspector", _PASSWORD)
            self.tokens = [new_token() for _ in range(max(SPECTATORS))]
            users = [await guests.create_guest(ctx, f"Guest {n}", token, "") for n, token in enumerate(self.tokens)]
            self.rooms = {}
            for size in ("warm-up", *SPECTATORS, *LOG_ROWS, *MESSAGES):
                self.rooms[size] = f"/rooms/{(room_id := (await started_room(ctx)).id)}"
                if size in LOG_ROWS or size == "warm-up":
                    await lengthen(ctx, room_id, 100 if size == "warm-up" else size)
                if size in MESSAGES:
                    async with ctx.database.write() as connection:
                        for number in range(int(size)):
                            await chat.add_message(connection, room_id, users[number % 4].id, "A message", ctx.now())
        finally:
            await ctx.close()


class Spectator(Player):
    frames = 0
    last_frame = b""

    def handle_frame(self, frame: bytes) -> None:
        self.seq, self.frames, self.last_frame = self.seq + 1, self.frames + 1, frame


class Bench:
    def __init__(self, server: Server, gauges: mmap.mmap, http: httpx.Client, scene: Scene) -> None:
        self.results: dict[str, Figures] = {}
        self._server, self._gauges, self._http, self._scene = server, gauges, http, scene
        self._process = psutil.Process(server.process.pid)
        session = http.post("/api/v1/sessions", json={"name": "Inspector", "password": _PASSWORD}).raise_for_status()
        http.headers["cookie"] = f"murano_session={session.json()['token']}"
        # The first use of each page compiles templates and queries.
        for path in ("{}", "{}/history", "/admin/games/{id}"):
            self._get(path.format(scene.rooms["warm-up"], id=scene.rooms["warm-up"].removeprefix("/rooms/")))
        self._get(self._upload(long_record(100)).headers["location"])
        cpu = self._cpu()
        time.sleep(3)
        self._idle_share = (self._cpu() - cpu) / 3

    @contextmanager
    def measuring(self, name: str, repeats: int = 1) -> Iterator[Figures]:
        time.sleep(0.1)
        figures: Figures = {}
        GAUGES.pack_into(self._gauges, 0, 0, 0, 0)
        cpu, memory, began = self._cpu(), self._process.memory_info().rss, time.perf_counter()
        yield figures
        elapsed = time.perf_counter() - began
        cpu = self._cpu() - cpu - elapsed * self._idle_share
        time.sleep(0.05)
        stall, real_stall, peak = GAUGES.unpack(self._gauges)
        seconds = {"cpu": cpu / repeats, "real": elapsed / repeats, "stall": stall, "real_stall": real_stall}
        figures |= {f"{key}_ms": round(1000 * value) for key, value in seconds.items()}
        figures |= {"peak_mb": round((peak - memory) / 1e6)}
        self.results[name] = figures
        print(name, figures, flush=True)

    def refusals(self) -> None:
        for name, (record, words) in oversized.uploads().items():
            with self.measuring(f"refused upload: {name}"):
                _require(words, self._upload(record).text)
        for name, (kind, body, words) in oversized.bodies().items():
            with self.measuring(f"refused body: {name}"):
                _require(words, self._http.post("/api/v1/guests", content=body, headers={"content-type": kind}).text)
        with self.measuring("refused headers"):
            _require("32 KB", self._http.get("/", headers={"x-long": "a" * 40_000}).text)
        with self.measuring("refused upload: line breaks before the form"):
            headers = {"content-type": "multipart/form-data; boundary=b"}
            assert self._http.post("/records", content=b"\r\n" * 2_400_000, headers=headers).is_client_error

    def long_logs(self) -> None:
        for rows in LOG_ROWS:
            room = self._scene.rooms[rows]
            inspector = room.replace("/rooms", "/admin/games")
            for name, path in {"table": room, "history": f"{room}/history", "inspector": inspector}.items():
                with self.measuring(f"{name} of {rows} changes, cold") as figures:
                    figures["kb"] = len(self._get(path).content) // 1000
            with self.measuring(f"a step in the inspector, {rows} changes", repeats=10):
                for seq in range(rows - 10, rows):
                    self._get(f"{inspector}?seq={seq}&shown={seq - 1}", _FRAGMENT)

    def chat(self) -> None:
        for count in MESSAGES:
            room = self._scene.rooms[count]
            with self.measuring(f"a message and a page after {count} messages", repeats=10):
                for _ in range(10):
                    assert not self._http.post(f"{room}/chat", data={"text": "Another"}, headers=_FRAGMENT).is_error
                    self._get(room)

    def uploads(self) -> None:
        for moves, copies in zip(UPLOADED_MOVES, (20, 16), strict=True):
            record = long_record(moves)
            with self.measuring(f"uploading and opening {moves} moves, {copies} times", repeats=copies):
                paths = []
                for _ in range(copies):
                    paths.append(self._upload(record).headers["location"].removesuffix("/0"))
                    self._get(f"{paths[-1]}/{moves}")
            # Only the latest 60,000 moves are cached.
            in_turn = paths[-(60_000 // moves) :]
            with self.measuring(f"a step through {len(in_turn)} uploads of {moves} moves in turn", repeats=STEPS):
                for step in range(STEPS):
                    move = moves - STEPS + step
                    self._get(f"{in_turn[step % len(in_turn)]}/{move}?shown={move - 1}", _FRAGMENT)

    def boards(self) -> None:
        for islands in ISLANDS:
            data = format_of("murano").file("lagoon").data
            data["id"] = f"islands-{islands}"
            for number in range(islands - len(data["islands"])):
                data["islands"][f"large-{number}"] = {"name": f"Large {number}", "map": ["#=#=#=#="] * 8}
            record = long_record(100, check_edition(data))
            with self.measuring(f"uploading and opening a record with a new edition of {islands} islands"):
                self._get(self._upload(record).headers["location"])

    async def spectators(self) -> None:
        for count in SPECTATORS:
            room, arrived = self._scene.rooms[count], []
            with self.measuring(f"{count} spectators arrive one by one") as figures:
                for token in self._scene.tokens[:count]:
                    path, cookie = f"{room}/socket?layout=game-None", f"murano_session={token}"
                    arrived.append(await Spectator().open(self._server.port, path, cookie))
                # The page names five spectators, and counts the others.
                await _until_all_have(arrived, b"%d visitors" % (count - 5))
                figures["frames"] = sum(each.frames for each in arrived)
            with self.measuring(f"a message to {count} spectators"):
                self._http.post(f"{room}/chat", data={"text": "To all of you"}, headers=_FRAGMENT)
                await _until_all_have(arrived, b"To all of you")
            with self.measuring(f"{count} spectators leave"):
                for each in arrived:
                    each.close()
                    await asyncio.sleep(0.001)
                await asyncio.sleep(0.5)

    def _cpu(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def _get(self, path: str, headers: dict[str, str] | None = None) -> httpx.Response:
        return self._http.get(path, headers=headers).raise_for_status()

    def _upload(self, record: bytes) -> httpx.Response:
        return self._http.post("/records", files={"record": record})


async def _until_all_have(spectators: list[Spectator], text: bytes) -> None:
    async with asyncio.timeout(60):
        for each in spectators:
            while text not in each.last_frame:
                await each.reach(each.seq + 1)


def _require(words: str, text: str) -> None:
    if words not in text:
        raise SystemExit(f"The refusal lacks “{words}”: {text[-2000:]}")


def command_refusals(program: list[str], folder: Path, gauges: mmap.mmap) -> dict[str, Figures]:
    header = b'{"murano_backup":1,"schema":"v1"}\n'
    cases: dict[str, tuple[Any, ...]] = {}
    cases |= {f"replay: {name}": ("replay", *case) for name, case in oversized.records().items() if "moves" in name}
    cases |= {f"restore: {name}": ("restore", *case) for name, case in oversized.backups(header).items()}
    cases["replay: an empty file, for comparison"] = ("replay", b"", "empty")
    results: dict[str, Figures] = {}
    for name, (command, content, words) in cases.items():
        (folder / "input").write_bytes(content)
        environment = clean_environment(data_dir=str(folder / "restored"))
        arguments = [*program, command, str(folder / "input")]
        with subprocess.Popen(arguments, env=environment, stderr=subprocess.PIPE, text=True) as process:
            assert process.stderr is not None
            _require(words, process.stderr.read())
            _, _, usage = os.wait4(process.pid, 0)
        peak_mb = round(GAUGES.unpack(gauges)[2] / 1e6)
        results[name] = {"cpu_ms": round(1000 * (usage.ru_utime + usage.ru_stime)), "peak_mb": peak_mb}
        print(name, results[name], flush=True)
    return results


def main() -> None:
    parts = ("refusals", "long_logs", "chat", "spectators", "uploads", "boards", "commands")
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    allow_many_connections()
    with ExitStack() as stack:
        folder, settings = stack.enter_context(scratch_database(args.database))
        checked, scene = Settings.model_validate({**settings, "rate_limits": False}), Scene()
        (folder / "gauges").write_bytes(bytes(GAUGES.size))
        gauges = mmap.mmap(stack.enter_context((folder / "gauges").open("r+b")).fileno(), GAUGES.size)
        program = [sys.executable, str(Path(__file__).with_name("limits_server.py")), str(folder / "gauges")]
        results = command_refusals(program, folder, gauges) if "commands" in args.only else {}
        migrate(checked)
        asyncio.run(scene.fill(checked))
        server = Server(folder, **settings)
        server.program = program
        stack.enter_context(server)
        http = stack.enter_context(httpx.Client(base_url=server.url, trust_env=False, timeout=60))
        bench = Bench(server, gauges, http, scene)
        for part in args.only:
            if part == "spectators":
                asyncio.run(bench.spectators())
            elif part != "commands":
                getattr(bench, part)()
    print(json.dumps({"database": args.database, **results, **bench.results}))


if __name__ == "__main__":
    main()
