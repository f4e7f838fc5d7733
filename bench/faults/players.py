"""Simulated players who play game after game. They act only on pushes, so a lost push stops the game."""

import asyncio
import json
import random
from contextlib import suppress

from websockets.exceptions import WebSocketException

from bench.faults.clients import ApiFollower, Follower, Network, PageFollower
from bench.faults.observations import UNDO, Move

_THINKING_SECONDS = 0.04
_RESEND_SECONDS = 1
_UNDOS = 0.05


class Players:
    def __init__(self, network: Network, tasks: asyncio.TaskGroup, seed: int) -> None:
        self.followers: list[Follower] = []
        self.playing = True
        # Set at the end of a run, to let the stalled clients read.
        self.resume_reading = asyncio.Event()
        self.running: list[asyncio.Task[None]] = []
        self._network, self._tasks, self._seed = network, tasks, seed
        self._busy = 0

    @property
    def is_idle(self) -> bool:
        return not self._busy

    async def run_table(self, number: int) -> None:
        """Plays games of two to four seats in a loop. Every third table has a bot, which must resume after a kill."""
        chance = random.Random(f"{self._seed} {number}")
        names, bots = ["Ada", "Ben", "Cy"][: 2 + number % 2], int(number % 3 == 2)
        guests = [await self._network.call("POST", "/api/v1/guests", name=name) for name in names]
        tokens = [guest.raise_for_status().json()["token"] for guest in guests]
        while self.playing:
            self._busy += 1
            room_id = await self._start(tokens, bots)
            self._busy -= 1
            async with asyncio.TaskGroup() as seats:
                for token in tokens:
                    seats.create_task(self._play(room_id, token, chance, on_a_page=token == tokens[0]))

    def add_deaf(self, room_id: str) -> None:
        for kind in (ApiFollower, PageFollower):
            self._follow(kind(self._network, room_id, resume_reading=self.resume_reading))

    async def _start(self, tokens: list[str], bots: int) -> str:
        call, host = self._network.call, tokens[0]
        created = await call("POST", "/api/v1/rooms", host, game="murano", seats=len(tokens) + bots)
        room_id: str = created.raise_for_status().json()["id"]
        for token in tokens[1:]:
            (await call("POST", f"/api/v1/rooms/{room_id}/join", token)).raise_for_status()
        # These two requests are refused if an earlier attempt succeeded, so their status is not checked.
        if bots:
            await call("POST", f"/api/v1/rooms/{room_id}/bots", host, level="random")
        await call("POST", f"/api/v1/rooms/{room_id}/start", host)
        return room_id

    async def _play(self, room_id: str, token: str, chance: random.Random, on_a_page: bool) -> None:
        self._follow(follower := ApiFollower(self._network, room_id, token))
        if page := PageFollower(self._network, room_id, token) if on_a_page else None:
            self._follow(page)
        while await follower.changed.wait():
            follower.changed.clear()
            room = follower.room
            if room["finished"] or not self.playing:
                return
            if room["legal_moves"]:
                text = UNDO if room["can_undo"] and chance.random() < _UNDOS else chance.choice(room["legal_moves"])
                self._busy += 1
                await asyncio.sleep(chance.uniform(0, 2 * _THINKING_SECONDS))
                self._network.observed.sent.add(move := Move(room_id, room["seq"] + 1, room["my_seat"], text))
                await (self._click(page, follower, move) if page else self._post(token, move))
                self._busy -= 1

    async def _post(self, token: str, move: Move) -> None:
        path, body = ("undo", {}) if move.move == UNDO else ("moves", {"move": move.move})
        response = await self._network.call(
            "POST", f"/api/v1/rooms/{move.room}/{path}", token, seq=move.seq - 1, **body
        )
        if response.status_code == 200:
            self._network.observed.answered.add(move)
            self._network.observed.record_room(response.json())
        elif response.status_code != 409:
            self._network.observed.anomalies.append(f"{move} was answered {response.text}")

    async def _click(self, page: Follower, follower: Follower, move: Move) -> None:
        """Resends the move, like an impatient user, until the game advances."""
        while follower.seq < move.seq:
            follower.changed.clear()
            with suppress(WebSocketException):
                if page.socket is not None:
                    await page.socket.send(json.dumps({"seq": move.seq - 1, "move": move.move}))
            with suppress(TimeoutError):
                async with asyncio.timeout(_RESEND_SECONDS):
                    await follower.changed.wait()
        follower.changed.set()

    def _follow(self, follower: Follower) -> None:
        self.followers.append(follower)
        self.running.append(self._tasks.create_task(follower.follow()))
