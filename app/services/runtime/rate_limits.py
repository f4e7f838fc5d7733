"""Per-process rate and concurrency limits, set well above normal use.

A process at its concurrency limit refuses new work at once, which costs far less than answering late.
"""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum

from cachetools import LRUCache

from app.domain.errors import Reason, translatable
from app.services.errors import CommonReason, TooMany, Unavailable

MAX_SOCKETS_PER_IP = 200
MAX_SOCKETS_PER_PROCESS = 20_000
# Each limit is a second or two of work. Moves have their own, so that games go on while pages are refused.
MAX_CONCURRENT_REQUESTS = 200
MAX_CONCURRENT_MOVES = 1000
# File descriptors reserved for requests, the database and files.
_OTHER_DESCRIPTORS = 200
_MAX_COUNTERS = 100_000


class Rate(Enum):
    """Each value is (count, window in seconds)."""

    REQUESTS_PER_IP = (3000, 10)
    FRAMES_PER_SOCKET = (500, 10)
    GUESTS_PER_IP = (300, 600)
    ROOMS_PER_USER = (100, 600)
    COMPANIONS_PER_USER = (60, 600)
    MESSAGES_PER_USER = (30, 30)
    RENAMES_PER_USER = (20, 600)
    ARCHIVE_DOWNLOADS_PER_IP = (10, 600)
    HINTS_PER_USER = (60, 60)
    # Dragging the history slider sends up to 30 requests a second, and a household shares one IP.
    HISTORY_STEPS_PER_IP = (1000, 10)
    UPLOADS_PER_IP = (30, 600)
    # Only a review that has yet to be worked out counts.
    REVIEWS_PER_IP = (15, 600)
    VERDICTS_PER_IP = (30, 60)
    FORKS_PER_USER = (25, 600)


class RateLimits:
    def __init__(self, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.enabled = enabled
        self._clock = clock
        # By rate and caller: when the window ends, and the count within it.
        self._windows: LRUCache[tuple[Rate, str], tuple[float, int]] = LRUCache(_MAX_COUNTERS)
        self._sockets: Counter[str] = Counter()
        self._all_sockets = 0
        # These protect the process itself, so they apply even when rate limits are off.
        self.max_sockets = _max_sockets()
        self.requests = ConcurrencyLimit(MAX_CONCURRENT_REQUESTS)
        self.moves = ConcurrencyLimit(MAX_CONCURRENT_MOVES)

    def spend(self, rate: Rate, caller: str) -> None:
        if not self.enabled:
            return
        (most, seconds), now = rate.value, self._clock()
        ends, count = self._windows.get((rate, caller), (now, 0))
        if now >= ends:
            ends, count = now + seconds, 0
        if count >= most:
            raise TooMany(CommonReason.TOO_FAST, seconds=math.ceil(ends - now))
        self._windows[rate, caller] = (ends, count + 1)

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self.enabled and self._sockets[address] >= MAX_SOCKETS_PER_IP:
            raise TooMany(CommonReason.TOO_MANY_SOCKETS, most=MAX_SOCKETS_PER_IP)
        if self._all_sockets >= self.max_sockets:
            raise TooMany(CommonReason.SERVER_FULL, most=self.max_sockets)
        self._sockets[address] += 1
        self._all_sockets += 1
        try:
            yield
        finally:
            self._all_sockets -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def _max_sockets() -> int:
    """Caps sockets below the file descriptor limit: without a free one, a process cannot even refuse."""
    if sys.platform == "win32":
        return MAX_SOCKETS_PER_PROCESS
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return MAX_SOCKETS_PER_PROCESS
    return min(MAX_SOCKETS_PER_PROCESS, max(files - _OTHER_DESCRIPTORS, files // 2))


class OverloadReason(Reason):
    SERVER_BUSY = translatable("The server is too busy just now. Please try again in a moment.")


class ConcurrencyLimit:
    """A context manager that refuses entry when too many callers are inside."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.taken = 0

    def require_capacity(self) -> None:
        if self.taken >= self.most:
            raise Unavailable(OverloadReason.SERVER_BUSY)

    def __enter__(self) -> None:
        self.require_capacity()
        self.taken += 1

    def __exit__(self, *_: object) -> None:
        self.taken -= 1
