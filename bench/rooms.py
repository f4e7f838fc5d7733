"""Whether a room slows down as it grows, and how long a finished game takes to open cold."""

import json
import random
import statistics
import time
from typing import Any

import httpx

from bench.harness import Table, parser_for, scratch_database, started_table
from tests.support.server import Server

ROOMS = 6
EARLY, LATE = 5, 500
# Each figure is the median over all rooms of this many moves around the one named.
SPREAD = range(-3, 4)


class Game:
    def __init__(self, api: httpx.Client, seed: int) -> None:
        self._api, self._rng = api, random.Random(seed)
        self.table: Table = started_table(api)
        self.room: dict[str, Any] = self._call("GET", "", 0).json()

    def move(self) -> float:
        """Plays at random, and gives the seconds that the server took to answer."""
        seat = self.room["to_move"][0]
        if self.room["my_seat"] != seat:
            self.room = self._call("GET", "", seat).json()
        # Prefer an action to sailing or passing, which gives games of a realistic length.
        legal = self.room["legal_moves"]
        actions = [move for move in legal if not move.startswith(("sail", "pass"))]
        move = self._rng.choice(actions or (["pass"] if "pass" in legal else legal))
        answer = self._call("POST", "/moves", seat, {"seq": self.room["seq"], "move": move})
        self.room = answer.json()
        return answer.elapsed.total_seconds()

    def play_up_to(self, moves: float) -> None:
        while self.room["seq"] <= moves and not self.room["finished"]:
            self.move()

    def _call(self, method: str, path: str, seat: int, body: object = None) -> httpx.Response:
        url, headers = f"/api/v1/rooms/{self.table.id}{path}", {"authorization": f"Bearer {self.table.tokens[seat]}"}
        return self._api.request(method, url, json=body, headers=headers).raise_for_status()


def main() -> None:
    args = parser_for(__doc__).parse_args()
    with (
        scratch_database(args.database) as (folder, settings),
        Server(folder, **settings) as server,
        httpx.Client(base_url=server.url, trust_env=False) as api,
    ):
        early, late, finished = [], [], []
        for seed in range(ROOMS):
            old, young = Game(api, seed), Game(api, ROOMS + seed)
            old.play_up_to(LATE + SPREAD[0] - 1)
            young.play_up_to(EARLY + SPREAD[0] - 1)
            # Alternate between the rooms, so that machine noise affects both alike.
            for _ in SPREAD:
                if not old.room["finished"]:
                    early.append(young.move())
                    late.append(old.move())
            old.play_up_to(float("inf"))
            finished.append(old)
        server.stop()
        server.start()
        cold = []
        for game in finished:
            started_at = time.perf_counter()
            api.get(f"/rooms/{game.table.id}").raise_for_status()
            cold.append(time.perf_counter() - started_at)
    figures = {
        "move_5_ms": 1000 * statistics.median(early),
        "move_500_ms": 1000 * statistics.median(late),
        "ratio": statistics.median(late) / statistics.median(early),
        "moves_a_game": statistics.median(game.room["seq"] - 1 for game in finished),
        "cold_first_after_start_ms": 1000 * cold[0],
        "cold_median_ms": 1000 * statistics.median(cold),
        "cold_worst_ms": 1000 * max(cold),
    }
    print(json.dumps({"database": args.database, **{name: round(value, 2) for name, value in figures.items()}}))


if __name__ == "__main__":
    main()
