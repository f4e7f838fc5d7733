"""The load generator: rooms of four sockets, in which a move counts once all four have received it.

It shares two cores with the server that it measures, so it speaks just enough WebSocket itself, and takes a frame in a
callback without decoding it. A general client costs several times as much, and would be the limit.
"""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar, cast

import psutil

from bench.harness import percentile

T = TypeVar("T")
R = TypeVar("R")

_TEXT, _PING, _PONG = 0x1, 0x9, 0xA
_IDLE_PERCENT = 10
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\nCookie: {cookie}\r\n\r\n"
)


class Player(asyncio.Protocol):
    """One seat's socket. A subclass reads one kind of server's frames, and chooses moves."""

    # The latest `seq` that this seat has received.
    seq = -1
    bytes_read = 0

    def __init__(self) -> None:
        self._unread = b""
        self._upgraded = False
        self._failure: Exception | None = None
        self._awaited: tuple[int, asyncio.Future[None]] | None = None

    @property
    def to_move(self) -> bool:
        raise NotImplementedError

    def choose(self, rng: random.Random) -> bytes:
        """Chooses a move and returns its frame."""
        raise NotImplementedError

    def handle_frame(self, frame: bytes) -> None:
        raise NotImplementedError

    async def open(self, port: int, path: str, cookie: str = "") -> Self:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        self._transport.write(_HANDSHAKE.format(path=path, port=port, cookie=cookie).encode())
        await self.reach(0)
        return self

    async def reach(self, seq: int) -> None:
        if self.seq < seq and self._failure is None:
            self._awaited = (seq, asyncio.get_running_loop().create_future())
            await self._awaited[1]
        if self._failure is not None:
            raise self._failure

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        # A mask of zeros leaves the payload as it is.
        self._transport.write(bytes([0x80 | opcode]) + length + bytes(4) + payload)

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._failure = self._failure or exc or ConnectionError("The socket was closed.")
        self._settle()

    def data_received(self, data: bytes) -> None:
        self.bytes_read += len(data)
        data = self._unread + data
        try:
            self._unread = self._read_frames(data) if self._upgraded else self._read_handshake(data)
        except Exception as error:
            self._failure = error
        self._settle()

    def _settle(self) -> None:
        if self._awaited is not None and (self._failure or self.seq >= self._awaited[0]):
            if not self._awaited[1].cancelled():
                self._awaited[1].set_result(None)
            self._awaited = None

    def _read_handshake(self, data: bytes) -> bytes:
        head, blank_line, rest = data.partition(b"\r\n\r\n")
        self._upgraded = bool(blank_line)
        if not self._upgraded:
            return data
        if not head.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(data.decode())
        return self._read_frames(rest)

    def _read_frames(self, data: bytes) -> bytes:
        """Handles the complete frames and returns the remaining bytes. Neither server fragments a message."""
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            if data[0] & 0xF == _TEXT:
                self.handle_frame(data[start:end])
            elif data[0] & 0xF == _PING:
                self.send(data[start:end], _PONG)
            data = data[end:]
        return data


Room = Sequence[Player]


@dataclass
class Measurements:
    # Moves that end earlier are the warm-up.
    since: float = 0
    latencies: list[float] = field(default_factory=list)
    games_finished: int = 0


async def play(room: Room, rng: random.Random, until: float, pause: float, measurements: Measurements) -> None:
    """Plays moves until the time `until`, or until the game ends."""
    await asyncio.sleep(pause * rng.random())
    while time.perf_counter() < until:
        mover = next((player for player in room if player.to_move), None)
        if mover is None:
            measurements.games_finished += 1
            return
        seq, frame = mover.seq + 1, mover.choose(rng)
        started_at = time.perf_counter()
        mover.send(frame)
        await mover.reach(seq)
        for player in room:
            await player.reach(seq)
        if (ended := time.perf_counter()) >= measurements.since:
            measurements.latencies.append(ended - started_at)
        if pause:
            await asyncio.sleep(pause)


async def measure(pid: int, rooms: Sequence[Room], seconds: float, pause: float, warm_up: float) -> dict[str, float]:
    """`pid` is the server's. Every move begun in time is waited for, so a slow one cannot go uncounted."""
    server, measurements = psutil.Process(pid), Measurements(since=time.perf_counter() + warm_up)

    def counters() -> tuple[float, float, int]:
        return sum(server.cpu_times()[:2]), time.process_time(), sum(p.bytes_read for room in rooms for p in room)

    # A garbage collection in this process would count as server latency.
    gc.disable()
    async with asyncio.timeout(warm_up + seconds + 60), asyncio.TaskGroup() as tasks:
        for number, room in enumerate(rooms):
            tasks.create_task(play(room, random.Random(number), measurements.since + seconds, pause, measurements))
        await asyncio.sleep(warm_up)
        before = counters()
    gc.enable()
    elapsed = seconds if pause else time.perf_counter() - measurements.since
    server_cpu, load_cpu, read = (now - then for now, then in zip(counters(), before, strict=True))
    moves = len(measurements.latencies)
    return {
        "moves": moves,
        "moves_per_second": round(moves / elapsed),
        "median_ms": round(1000 * statistics.median(measurements.latencies), 1),
        "p99_ms": round(1000 * percentile(measurements.latencies, 0.99), 1),
        "worst_ms": round(1000 * max(measurements.latencies), 1),
        "server_cpu_ms_a_move": round(1000 * server_cpu / moves, 3),
        "load_cpu_ms_a_move": round(1000 * load_cpu / moves, 3),
        "mean_push_bytes": round(read / moves / len(rooms[0])),
        "games_finished": measurements.games_finished,
    }


async def until_idle(pid: int) -> None:
    server = psutil.Process(pid)
    while await asyncio.to_thread(server.cpu_percent, 0.5) > _IDLE_PERCENT:
        pass


async def map_concurrently(work: Callable[[T], Awaitable[R]], items: Iterable[T], at_once: int = 8) -> list[R]:
    semaphore = asyncio.Semaphore(at_once)

    async def one(item: T) -> R:
        async with semaphore:
            return await work(item)

    return await asyncio.gather(*map(one, items))


def close_all(rooms: Iterable[Room]) -> None:
    for room in rooms:
        for player in room:
            player.close()
