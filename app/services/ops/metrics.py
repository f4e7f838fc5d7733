"""Metrics summed over all processes. They lag by a few seconds."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from math import inf
from typing import NamedTuple

from app.services.ops.metrics_writer import WRITE_SECONDS, minute_of
from app.services.runtime.context import AppContext
from app.services.runtime.counters import ERRORS, LATENCY_BUCKETS, MOVE_MICROSECONDS, MOVES, REQUESTS
from app.storage.ops import metrics
from app.storage.ops.metrics import ALL_TIME, Gauges, LoggedError

__all__ = ["Activity", "Latencies", "LoggedError", "Minute", "Totals", "activity", "recent_errors", "totals"]


class Latencies(NamedTuple):
    # How many moves fell into each of the buckets that end at `LATENCY_BUCKETS`.
    buckets: tuple[int, ...]

    @classmethod
    def of(cls, by_label: Mapping[str, int]) -> "Latencies":
        return cls(tuple(by_label.get(str(bound), 0) for bound in LATENCY_BUCKETS))

    @property
    def moves(self) -> int:
        return sum(self.buckets)

    def seconds(self, share: float) -> float | None:
        """Estimates the latency quantile `share` from the buckets. None if there were no moves."""
        wanted, lower = share * self.moves, 0.0
        for upper, moves in zip(LATENCY_BUCKETS, self.buckets, strict=True):
            if moves and wanted <= moves:
                return lower if upper == inf else lower + (upper - lower) * wanted / moves
            wanted, lower = wanted - moves, upper
        return None


class Minute(NamedTuple):
    start: datetime
    latencies: Latencies


class Activity(NamedTuple):
    # Oldest first, without gaps. The last one is still running.
    minutes: list[Minute]
    overall: Latencies


class Totals(NamedTuple):
    latencies: Latencies
    move_seconds: float
    requests_by_status: Mapping[str, int]
    errors: int
    gauges: Gauges


async def activity(ctx: AppContext, minutes: int = 60) -> Activity:
    last = minute_of(ctx.now())
    span = range(last - minutes + 1, last + 1)
    async with ctx.database.read() as connection:
        counts = await metrics.counts_between(connection, span[0], last)
    moves: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for count in counts:
        if count.name == MOVES:
            moves[count.minute][count.label] = count.amount
    each = [Minute(datetime.fromtimestamp(60 * minute, UTC), Latencies.of(moves[minute])) for minute in span]
    return Activity(each, Latencies.of(sum(moves.values(), Counter())))


async def recent_errors(ctx: AppContext, most: int = 20, within: timedelta = timedelta(days=1)) -> list[LoggedError]:
    """Newest first."""
    async with ctx.database.read() as connection:
        return await metrics.errors_since(connection, ctx.now() - within, most)


async def totals(ctx: AppContext) -> Totals:
    async with ctx.database.read() as connection:
        counts = await metrics.counts_between(connection, ALL_TIME, ALL_TIME)
        gauges = await metrics.gauges_since(connection, ctx.now() - timedelta(seconds=3 * WRITE_SECONDS))
    named: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for count in counts:
        named[count.name][count.label] = count.amount
    seconds = named[MOVE_MICROSECONDS].total() / 1e6
    return Totals(Latencies.of(named[MOVES]), seconds, named[REQUESTS], named[ERRORS].total(), gauges)
