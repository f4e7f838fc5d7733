"""The dashboard's overview page, refreshed over a WebSocket."""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from babel.dates import format_skeleton, format_timedelta
from fastapi import APIRouter, WebSocket
from markupsafe import Markup
from starlette.responses import Response

from app.domain.errors import Refusal
from app.services.admin import moderation
from app.services.admin.overview import MAX_COUNTED, LoadSample, Overview, overview
from app.services.admin.roles import require_admin
from app.services.errors import StorageDown
from app.services.ops.metrics import Latencies
from app.web.admin.auth import AdminRequest
from app.web.admin.formatting import format_amount, format_span
from app.web.admin.game_search import rows_of
from app.web.rendering import charts
from app.web.rendering.charts import Plot
from app.web.rendering.regions import SentRegions
from app.web.rendering.templates import Renderer
from app.web.sockets import heartbeat, serve_socket

REFRESH_SECONDS = 5
_TEMPLATE = "admin/overview_stats.html"
_MINUTES_AVERAGED = 5

router = APIRouter()


class Gauge(NamedTuple):
    label: str
    value: str
    note: str
    plot: Plot


@router.get("")
async def show_overview(request_ctx: AdminRequest) -> Response:
    return request_ctx.page(
        "admin/overview.html", regions=_regions(request_ctx.renderer, await overview(request_ctx.app))
    )


@router.websocket("/socket")
async def follow_overview(socket: WebSocket, request_ctx: AdminRequest) -> None:
    sent, changed = SentRegions(), asyncio.Event()

    async def render_update() -> str:
        asyncio.get_running_loop().call_later(REFRESH_SECONDS, changed.set)
        try:
            await require_admin(request_ctx.app, request_ctx.user)
            return sent.update(_regions(request_ctx.renderer, await overview(request_ctx.app)))
        except Refusal:
            return request_ctx.renderer.macro("macros.html", "reload")
        except StorageDown:
            return ""

    await serve_socket(socket, changed, render_update, heartbeat, user=request_ctx.user)


def _regions(renderer: Renderer, data: Overview) -> dict[str, Markup]:
    render, number = partial(renderer.macro, _TEMPLATE), partial(format_amount, renderer)
    statuses = data.counts.by_status
    return {
        "as-of": render("as_of", data.at),
        "attention": _attention(renderer, data),
        "errors": renderer.macro("admin/overview_alerts.html", "errors", data.errors),
        "backup": _backup(renderer, data),
        "gauges": render("gauges", _gauges(renderer, data)),
        "statuses": render("statuses", statuses, charts.stacked_bar([*statuses.values()]), number),
        "days": _days(renderer, data),
        "moves": _moves(renderer, data),
        "latency": _latency(renderer, data),
    }


def _attention(renderer: Renderer, data: Overview) -> Markup:
    def total(count: int, most: int) -> str:
        return format_amount(renderer, count) + ("+" if count >= most else "")

    troubled = [
        (trouble, total(count, MAX_COUNTED), rows_of(renderer, longest))
        for trouble, (count, longest) in data.troubled.items()
    ]
    failing = [(each, renderer.refusal(each.failure) if each.failure else "") for each in data.failing]
    reports = total(data.reports.total, moderation.MAX_COUNTED)
    facts = (data, troubled, failing, reports, lambda at: format_span(renderer, (data.at - at).total_seconds()))
    return renderer.macro("admin/overview_alerts.html", "alerts", *facts)


def _backup(renderer: Renderer, data: Overview) -> Markup:
    age = size = ""
    if data.backup is not None and data.backup.taken_at is not None:
        since = min(data.backup.taken_at - data.at, timedelta(seconds=-1))
        age = format_timedelta(since, threshold=1.5, add_direction=True, locale=renderer.language)
        size = f"{format_amount(renderer, max(0.1, (data.backup.size or 0) / 1e6))} MB"
    return renderer.macro("admin/overview_backup.html", "backup", data.backup, age, size)


def _gauges(renderer: Renderer, data: Overview) -> list[Gauge]:
    def gauge(label: str, of: Callable[[LoadSample], int], note: str) -> Gauge:
        values = [None if each is None else of(each) for each in data.samples]
        return Gauge(label, format_amount(renderer, values[-1] or 0), note, charts.line_plot(values))

    def behind(seconds: float) -> str:
        return (
            renderer.gettext("Longest wait: {time}", time=format_span(renderer, seconds))
            if seconds >= 1
            else renderer.gettext("None is late")
        )

    gettext, load = renderer.gettext, data.load
    overdue = (data.at - load.outbox.oldest_due).total_seconds() if load.outbox.oldest_due else 0
    return [
        gauge(gettext("Players online"), lambda each: each.online, gettext("With a page open")),
        gauge(gettext("Notifications in the outbox"), lambda each: each.outbox, behind(overdue)),
        gauge(gettext("Turns waiting for a bot"), lambda each: each.bots, behind(load.bots.seconds)),
        gauge(gettext("Deadlines to see to"), lambda each: each.deadlines, behind(load.deadlines.seconds)),
    ]


def _days(renderer: Renderer, data: Overview) -> Markup:
    opened = [*data.counts.opened.values()]
    days = [format_skeleton("MMMd", day, locale=renderer.language) for day in data.counts.opened]
    plot = charts.bar_plot(opened, [f"{day}: {count}" for day, count in zip(days, opened, strict=True)])
    headline = renderer.gettext("{count} today", count=format_amount(renderer, opened[-1]))
    return _chart(renderer, "days", renderer.gettext("Games a day"), headline, plot, (days[0], days[-1]))


def _moves(renderer: Renderer, data: Overview) -> Markup:
    minutes = data.activity.minutes
    moves = [each.latencies.moves for each in minutes]
    plot = charts.bar_plot(moves, [f"{each.start:%H:%M}: {each.latencies.moves}" for each in minutes])
    # Leave out the current minute, which is incomplete.
    lately = sum(moves[-1 - _MINUTES_AVERAGED : -1]) / _MINUTES_AVERAGED
    headline = renderer.gettext("{count} recently", count=format_amount(renderer, lately))
    return _chart(renderer, "moves", renderer.gettext("Moves a minute"), headline, plot, _hour(data))


def _latency(renderer: Renderer, data: Overview) -> Markup:
    def milliseconds(latencies: Latencies, share: float) -> float | None:
        return None if (seconds := latencies.seconds(share)) is None else 1000 * seconds

    shares = {0.5: renderer.gettext("Median"), 0.99: renderer.gettext("99th percentile")}
    plot = charts.line_plot(
        *([milliseconds(each.latencies, share) for each in data.activity.minutes] for share in shares)
    )
    overall = {name: milliseconds(data.activity.overall, share) for share, name in shares.items()}
    legend = [f"{name} {format_amount(renderer, ms)} ms" for name, ms in overall.items() if ms is not None]
    headline = "" if legend else renderer.gettext("No moves in the last hour")
    return _chart(renderer, "latency", renderer.gettext("Move latency, in ms"), headline, plot, _hour(data), *legend)


def _hour(data: Overview) -> tuple[str, str]:
    return f"{data.activity.minutes[0].start:%H:%M}", f"{data.at:%H:%M} UTC"


def _chart(
    renderer: Renderer, name: str, title: str, headline: str, plot: Plot, ends: tuple[str, str], *legend: str
) -> Markup:
    scale = [format_amount(renderer, value) for value in (plot.top, plot.top / 2, 0)]
    return renderer.macro(_TEMPLATE, "chart", name, title, headline, plot, scale, ends, legend)
