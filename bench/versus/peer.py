"""Running boardgame.io, and playing on it as its own client does: by its lobby API and Socket.IO."""

import json
import os
import random
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

import murano_game
from app.web.games.murano.json_view import view_as_json
from bench.harness import Table
from bench.load import Player, Room
from tests.support.postgres import free_port

HERE = Path(__file__).parent
_MID_GAME = 350
_NAMESPACE = b"/trivial,"
_STATE_ID = b'"_stateID":'
_CURRENT_PLAYER = b'"currentPlayer":"'


class Peer(NamedTuple):
    port: int
    pid: int


def install() -> None:
    npm = shutil.which("npm")
    if npm is None or shutil.which("node") is None:
        raise SystemExit("The peer needs Node.js and npm. Install them, and run this again.")
    if not (HERE / "node_modules" / ".package-lock.json").exists():
        subprocess.run([npm, "ci", "--silent"], cwd=HERE, check=True)


def murano_state() -> str:
    """The middle of a real game of four, as Murano's API gives it, less all that never changes."""
    rng = random.Random(0)
    match = murano_game.new_match(4, rng)
    for _ in range(_MID_GAME):
        match, _ = match.play(match.to_move[0], rng.choice(match.legal_moves(match.to_move[0])), rng)
    state = json.loads(json.dumps(view_as_json(match.view(0))))
    del state["ring"]
    for player in state["players"]:
        del player["numbers"]
    for island in state["islands"].values():
        island["sites"] = {
            name: site["tile"] and [site["tile"], site["owner"]] for name, site in island["sites"].items()
        }
    return json.dumps(state, separators=(",", ":"))


@contextmanager
def running(folder: Path, database_url: str | None) -> Iterator[Peer]:
    port, state = free_port(), folder / "state.json"
    state.write_text(murano_state(), encoding="utf-8")
    command = ["node", "peer.js", str(port), str(state), *filter(None, [database_url])]
    environment = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
    with subprocess.Popen(command, cwd=HERE, env=environment) as process:
        try:
            while not _answers(port):
                if process.poll() is not None:
                    raise SystemExit("The peer did not start.")
                time.sleep(0.1)
            yield Peer(port, process.pid)
        finally:
            process.kill()


def _answers(port: int) -> bool:
    try:
        return httpx.get(f"http://127.0.0.1:{port}/games", trust_env=False).is_success
    except httpx.TransportError:
        return False


def started_table(api: httpx.Client) -> Table:
    match_id = api.post("/games/trivial/create", json={"numPlayers": 4}).raise_for_status().json()["matchID"]
    joins = [
        api.post(f"/games/trivial/{match_id}/join", json={"playerID": str(seat), "playerName": f"Player {seat}"})
        for seat in range(4)
    ]
    return Table(match_id, [join.raise_for_status().json()["playerCredentials"] for join in joins])


class Client(Player):
    def __init__(self, table: Table, seat: int) -> None:
        super().__init__()
        self._match, self._seat, self._credentials = table.id, str(seat), table.tokens[seat]
        self._my_turn = False
        who = {"playerID": self._seat, "credentials": self._credentials}
        action = {"type": "MAKE_MOVE", "payload": {"type": "click", "args": [], **who}}
        self._move = _event("update", action, "SEQ", self._match, self._seat).replace(b'"SEQ"', b"%d")

    @property
    def to_move(self) -> bool:
        return self._my_turn

    def choose(self, rng: random.Random) -> bytes:
        return self._move % self.seq

    def handle_frame(self, frame: bytes) -> None:
        # The first digit is Engine.IO's type of packet, and the second Socket.IO's.
        if frame.startswith(b"42"):
            if (start := frame.find(_STATE_ID)) >= 0:
                self.seq = int(frame[start + len(_STATE_ID) : start + 30].replace(b"}", b",").partition(b",")[0])
                current = frame.rfind(_CURRENT_PLAYER, 0, start) + len(_CURRENT_PLAYER)
                self._my_turn = chr(frame[current]) == self._seat
        elif frame.startswith(b"40"):
            self.send(_event("sync", self._match, self._seat, self._credentials, 4))
        elif frame.startswith(b"0"):
            self.send(b"40" + _NAMESPACE)
        elif frame == b"2":
            self.send(b"3")


def _event(*parts: object) -> bytes:
    return b"42" + _NAMESPACE + json.dumps(parts).encode()


async def open_table(port: int, table: Table) -> Room:
    return [await Client(table, seat).open(port, "/socket.io/?EIO=4&transport=websocket") for seat in range(4)]
