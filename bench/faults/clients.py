"""HTTP and WebSocket clients that pick either server at random and reconnect, as browsers and bots do."""

import asyncio
import html
import json
import random
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from app.web.cookies import SESSION_COOKIE
from bench.faults.observations import Observations

RETRY_SECONDS = 0.2
_TIMEOUT_SECONDS = 60
_SOCKET_PATH = re.compile(r'ws-connect="([^"]+)"')
_PAGE_SEQ = re.compile(r'<input id="page-seq"[^>]* value="(\d+)"')


class Network:
    def __init__(self, ports: Sequence[int], observed: Observations, chance: random.Random) -> None:
        self.observed = observed
        self._ports, self._chance = ports, chance
        self.http = httpx.AsyncClient(trust_env=False, timeout=_TIMEOUT_SECONDS, limits=httpx.Limits())

    async def call(self, method: str, path: str, token: str = "", **body: object) -> httpx.Response:
        """Retries the request until it gets a response below 500, even if an earlier attempt may have succeeded."""
        while True:
            url = f"http://127.0.0.1:{self._chance.choice(self._ports)}{path}"
            try:
                response = await self.http.request(method, url, json=body or None, headers=_credentials(token))
            except httpx.TransportError:
                self.observed.statuses[0] += 1
            else:
                self.http.cookies.clear()
                self.observed.statuses[response.status_code] += 1
                if response.status_code < 500:
                    return response
                if response.status_code != 503 or "try again" not in response.text.lower():
                    self.observed.anomalies.append(f"{method} {path} was answered {response.status_code}")
            await asyncio.sleep(RETRY_SECONDS)

    def connect(self, path: str, token: str, small_buffers: bool = False) -> connect:
        port = self._chance.choice(self._ports)
        plain = socket.socket()
        if small_buffers:
            # Shrink the buffers, or loopback would hold megabytes and the server would feel no backpressure.
            plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
            plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        try:
            plain.connect(("127.0.0.1", port))
        except OSError:
            plain.close()
            raise
        url, headers = f"ws://127.0.0.1:{port}{path}", _credentials(token)
        return connect(
            url, sock=plain, additional_headers=headers, open_timeout=_TIMEOUT_SECONDS, ping_interval=None, max_queue=1
        )


def _credentials(token: str) -> dict[str, str]:
    return {"authorization": f"Bearer {token}", "cookie": f"{SESSION_COOKIE}={token}"} if token else {}


class Follower:
    """Tracks a room through its WebSocket pushes alone. Without a token it is a spectator."""

    def __init__(
        self, network: Network, room_id: str, token: str = "", resume_reading: asyncio.Event | None = None
    ) -> None:
        self.room_id, self.seq, self.connections = room_id, 0, 0
        self.changed = asyncio.Event()
        self.socket: ClientConnection | None = None
        # A stalled client reads nothing until `resume_reading` is set.
        self._network, self._token, self._resume_reading = network, token, resume_reading

    async def follow(self) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                small_buffers = self._resume_reading is not None
                async with self._network.connect(await self._path(), self._token, small_buffers) as self.socket:
                    self.connections += 1
                    if self._resume_reading is not None:
                        await self._resume_reading.wait()
                    async for frame in self.socket:
                        if not self._handle_frame(str(frame)):
                            break
            self.socket = None
            await asyncio.sleep(RETRY_SECONDS)

    def _reach(self, seq: int) -> None:
        if seq < self.seq:
            self._network.observed.anomalies.append(f"room {self.room_id} went back from {self.seq} to {seq}")
        self.seq = seq
        self._network.observed.reach(self.room_id, seq)
        self.changed.set()

    async def _path(self) -> str:
        raise NotImplementedError

    def _handle_frame(self, frame: str) -> bool:
        """Handles a frame. Returns False if the socket must be reopened."""
        raise NotImplementedError


class ApiFollower(Follower):
    room: dict[str, Any]

    async def _path(self) -> str:
        return f"/api/v1/rooms/{self.room_id}/live"

    def _handle_frame(self, frame: str) -> bool:
        if (message := json.loads(frame))["type"] == "room":
            self.room = message["room"]
            self._network.observed.record_room(self.room)
            self._reach(self.room["seq"])
        return True


class PageFollower(Follower):
    _socket_path = ""

    async def _path(self) -> str:
        if not self._socket_path:
            page = await self._network.call("GET", f"/rooms/{self.room_id}", self._token)
            self._socket_path = html.unescape(_SOCKET_PATH.findall(page.text)[0])
        return self._socket_path

    def _handle_frame(self, frame: str) -> bool:
        if found := _PAGE_SEQ.search(frame):
            self._reach(int(found[1]))
        if 'id="reload"' in frame:
            self._socket_path = ""
        return bool(self._socket_path)
