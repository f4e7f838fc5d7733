"""The Prometheus endpoint. Its metrics cover all server processes."""

import secrets
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from fastapi import APIRouter, Request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.utils import floatToGoString
from starlette.responses import Response

from app.services.errors import NotFound, StorageDown, Unauthorized
from app.services.ops import metrics
from app.services.ops.metrics import Totals
from app.services.runtime.counters import LATENCY_BUCKETS
from app.web.errors import HttpReason
from app.web.request_context import app_context_of

router = APIRouter(include_in_schema=False)


@router.get("/metrics")
async def scrape(request: Request) -> Response:
    ctx = app_context_of(request)
    if ctx.settings.metrics_token is None:
        raise NotFound(HttpReason.NOT_FOUND)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    # Starlette reads a header's bytes as Latin-1.
    given, wanted = token.strip().encode("latin-1"), ctx.settings.metrics_token.encode()
    if scheme.lower() != "bearer" or not secrets.compare_digest(given, wanted):
        raise Unauthorized(HttpReason.TOKEN_NEEDED)
    try:
        totals = await metrics.totals(ctx)
    except StorageDown:
        totals = None
    return Response(generate_latest(_Collector(totals)), media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Collector(NamedTuple):
    totals: Totals | None

    def collect(self) -> Iterator[Metric]:
        totals = self.totals
        yield GaugeMetricFamily("murano_database_up", "Whether the database answers.", totals is not None)
        if totals is None:
            return
        buckets = list(zip(map(floatToGoString, LATENCY_BUCKETS), accumulate(totals.latencies.buckets), strict=True))
        yield HistogramMetricFamily("murano_move_seconds", "Until a move was durable.", buckets, totals.move_seconds)
        requests = CounterMetricFamily("murano_requests", "HTTP requests answered.", labels=["status"])
        for status, amount in sorted(totals.requests_by_status.items()):
            requests.add_metric([status], amount)
        yield requests
        yield CounterMetricFamily("murano_errors", "Errors logged.", totals.errors)
        yield GaugeMetricFamily("murano_processes", "Server processes.", totals.gauges.processes)
        yield GaugeMetricFamily("murano_sockets", "Open WebSockets.", totals.gauges.sockets)
        watched = totals.gauges.watched_rooms
        yield GaugeMetricFamily("murano_watched_rooms", "Rooms with a socket, once for each process.", watched)
