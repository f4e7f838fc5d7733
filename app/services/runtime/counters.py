"""This process's metrics that are not yet stored. Counting must stay cheap, because every move does it."""

from bisect import bisect_left
from collections import Counter
from math import inf

# The upper bounds of the latency buckets, in seconds.
LATENCY_BUCKETS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, inf)

MOVES = "moves"
MOVE_MICROSECONDS = "move_microseconds"
REQUESTS = "requests"
ERRORS = "errors"

_BUCKETS = [(MOVES, str(bound)) for bound in LATENCY_BUCKETS]


class Counters:
    def __init__(self) -> None:
        # By name and label.
        self.counts: Counter[tuple[str, str]] = Counter()
        self.sockets = 0

    def record_move(self, seconds: float) -> None:
        """Records a move's latency, from the start of its handling until it was durable."""
        self.counts[_BUCKETS[bisect_left(LATENCY_BUCKETS, seconds)]] += 1
        self.counts[MOVE_MICROSECONDS, ""] += round(seconds * 1e6)

    def record_response(self, status: int) -> None:
        self.counts[REQUESTS, str(status)] += 1

    def record_error(self) -> None:
        self.counts[ERRORS, ""] += 1
